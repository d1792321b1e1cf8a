from django.db import models
from wagtail.fields import RichTextField
from wagtail.models import Page
from wagtail.search import index
from wagtail.snippets.models import register_snippet

TEMPLATE = "museum/page.html"
# Wagtail's defaults, less embeds, which are fetched from other sites.
FEATURES = ["h2", "h3", "bold", "italic", "ol", "ul", "link", "document-link", "image"]


@register_snippet
class Author(index.Indexed, models.Model):
    name = models.CharField(max_length=80)
    job_title = models.CharField(max_length=80, blank=True)
    email = models.EmailField(blank=True)

    search_fields = [index.SearchField("name"), index.AutocompleteField("name")]

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class StandardPage(Page):
    body = RichTextField(blank=True, features=FEATURES)

    template = TEMPLATE
    content_panels = [*Page.content_panels, "body"]


class Article(Page):
    author = models.ForeignKey(Author, models.SET_NULL, null=True, blank=True)
    image = models.ForeignKey("wagtailimages.Image", models.SET_NULL, null=True, blank=True)
    body = RichTextField(blank=True, features=FEATURES)

    template = TEMPLATE
    content_panels = [*Page.content_panels, "author", "image", "body"]
    subpage_types = []


class Event(Page):
    date = models.DateField()
    room = models.CharField(
        max_length=20, choices=[(room, room) for room in ("Atrium", "Boathouse", "Library", "Studio")]
    )
    places = models.PositiveIntegerField()

    template = TEMPLATE
    content_panels = [*Page.content_panels, "date", "room", "places"]
    subpage_types = []
