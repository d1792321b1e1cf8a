"""Fills the site of a made-up museum. The same data comes out every time."""

import os
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from itertools import product
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "museum.settings"
django.setup()

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.core.files.images import ImageFile
from django.core.management import call_command
from django.db import transaction
from PIL import Image as Picture
from wagtail.contrib.redirects.models import Redirect
from wagtail.documents.models import Document
from wagtail.images.models import Image
from wagtail.models import Collection, Page, Revision, Site
from wagtail.users.models import UserProfile

from museum.models import Article, Author, Event, StandardPage

random = Random(1)
START = datetime(2025, 1, 6, 9, tzinfo=UTC)

FIRST_NAMES = "Aisha Bram Celia Dario Edith Femi Gwen Hugo Imani Joel".split()
LAST_NAMES = "Achebe Byrne Costa Duval Engel Fraser Gill Haddad".split()
JOB_TITLES = ["Curator", "Conservator", "Archivist", "Volunteer", "Educator"]
SECTIONS = {
    "Visit": ["Opening hours", "Getting here", "Accessibility", "Group bookings", "Food and drink"],
    "About": ["Our history", "Trustees", "Annual reports", "Press office", "Vacancies"],
    "Learning": ["School trips", "Family trails", "Adult courses", "Loan boxes"],
    "Support": ["Membership", "Donations", "Volunteering", "Legacies"],
}
OBJECTS = [
    "Anchor", "Barometer", "Compass", "Diving helmet", "Figurehead", "Harpoon", "Lantern",
    "Lifeboat", "Logbook", "Sextant", "Telescope", "Whistle",
]
HEADLINES = ["{} restored", "{} goes on loan", "{} joins the collection", "{} under the microscope",
             "{} back on display"]
SUBJECTS = ["Knots", "Shanties", "Tides", "Smugglers", "Shipwrecks", "Seabirds", "Sailmaking", "Maps"]
FORMATS = ["for beginners", "by night", "study day"]
VIEWS = ["front view", "close-up", "in storage"]
PAPERS = ["Floor plan", "Price list", "Risk assessment", "Budget", "Volunteer rota", "Loan agreement"]


def paragraph(text: str) -> str:
    """As the editor writes it, so that saving a page does not change a body that was left alone."""
    return f'<p data-block-key="first">{text}</p>'


def add_page(parent: Page, page: Page, live: bool = True) -> Page:
    page.live = live
    page.has_unpublished_changes = not live
    parent.add_child(instance=page)
    page.save_revision(changed=False)
    # Lists are sorted by these times, and would otherwise differ from one install to the next.
    time = START + timedelta(hours=page.pk * 37 % 211, minutes=page.pk)
    Revision.objects.filter(pk=page.latest_revision_id).update(created_at=time)
    Page.objects.filter(pk=page.pk).update(
        latest_revision_created_at=time,
        live_revision=page.latest_revision if live else None,
        first_published_at=time if live else None,
        last_published_at=time if live else None,
    )
    return page


def add_pages(authors: list[Author], images: list[Image]) -> None:
    home = add_page(Page.get_first_root_node(), StandardPage(title="Harbour Museum"))
    Site.objects.update(hostname=settings.ALLOWED_HOSTS[0], root_page=home)
    Page.objects.get(slug="home").delete()

    for name, titles in SECTIONS.items():
        section = add_page(home, StandardPage(title=name))
        for title in titles:
            page = add_page(section, StandardPage(title=title, body=paragraph("Details to follow.")))
            Redirect.add_redirect(f"/{page.slug}.html", page)
    add_page(home, StandardPage(title="Archive"))

    news = add_page(home, StandardPage(title="News"))
    for headline, thing in product(HEADLINES, OBJECTS):
        article = Article(
            title=headline.format(thing),
            author=random.choice(authors),
            image=random.choice(images),
            body=paragraph(f"It was made in {random.randrange(1780, 1930)}."),
        )
        add_page(news, article, live=random.random() < 0.7)

    events = add_page(home, StandardPage(title="Events"))
    for subject, kind in product(SUBJECTS, FORMATS):
        event = Event(
            title=f"{subject} {kind}",
            date=date(2026, 2, 1) + timedelta(days=random.randrange(200)),
            room=random.choice(Event.room.field.choices)[0],
            places=random.randrange(12, 60),
        )
        add_page(events, event)


def add_images() -> list[Image]:
    images = []
    for view, thing in product(VIEWS, OBJECTS):
        file = BytesIO()
        Picture.new("RGB", (320, 240), tuple(random.randbytes(3))).save(file, "PNG")
        picture = ImageFile(file, name=f"photo-{len(images)}.png")
        image = Image.objects.create(title=f"{thing} {view}", file=picture)
        image.tags.add("object")
        image.get_rendition("max-165x165")
        images.append(image)
    return images


def add_documents() -> None:
    for index, (year, paper) in enumerate(product(range(2021, 2026), PAPERS)):
        title = f"{paper} {year}"
        Document.objects.create(title=title, file=ContentFile(title, name=f"paper-{index}.txt"))


def add_authors(people: list[tuple[str, str]]) -> list[Author]:
    return [
        Author.objects.create(
            name=f"{first} {last}",
            job_title=random.choice(JOB_TITLES),
            email=f"{first[0]}{last}{random.randrange(10, 99)}@museum.example".lower(),
        )
        for first, last in people
    ]


def add_users(people: list[tuple[str, str]]) -> None:
    editors = Group.objects.get(name="Editors")
    for first, last in people:
        username = f"{first}.{last}".lower()
        user = User.objects.create(
            username=username,
            password="!",
            first_name=first,
            last_name=last,
            email=f"{username}@museum.example",
        )
        user.groups.add(editors)


def sign_in() -> None:
    """Stores the session that app.yaml's cookie names."""
    admin = User.objects.create(username="admin", password="!", is_superuser=True)
    UserProfile.get_for_user(admin)
    session = {
        "_auth_user_id": str(admin.pk),
        "_auth_user_backend": "django.contrib.auth.backends.ModelBackend",
        "_auth_user_hash": admin.get_session_auth_hash(),
    }
    Session.objects.create(
        session_key="tandem-admin-session",
        session_data=SessionStore().encode(session),
        expire_date=datetime(2200, 1, 1, tzinfo=UTC),
    )


call_command("migrate", verbosity=0)
with transaction.atomic():
    names = random.sample(list(product(FIRST_NAMES, LAST_NAMES)), 56)
    sign_in()
    add_users(names[:28])
    for name in ("Exhibitions", "Marketing", "Research"):
        Collection.get_first_root_node().add_child(name=name)
    add_documents()
    # The last authors have written nothing, so they can be deleted.
    add_pages(add_authors(names[28:])[:16], add_images())
