"""Makes a Trac project with made-up tickets, the same every time."""

import os
from datetime import datetime, timedelta
from itertools import product
from random import Random

from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Component, Milestone, Ticket, Version
from trac.util.datefmt import utc
from trac.wiki.model import WikiPage

OPTIONS = [
    ("project", "name", "Lighthouse"),
    ("project", "descr", "A booking service"),
    ("header_logo", "src", "common/trac_banner.png"),
    ("header_logo", "alt", "Lighthouse"),
    ("trac", "database", "sqlite:db/trac.db?synchronous=OFF"),
    ("trac", "default_timezone", "UTC"),
    ("trac", "default_date_format", "iso8601"),
    # "3 months ago" would differ from day to day.
    ("trac", "default_dateinfo_format", "absolute"),
    ("query", "items_per_page", "25"),
    ("report", "items_per_page", "25"),
    ("components", "tracopt.ticket.deleter.*", "enabled"),
    ("components", "trac.versioncontrol.*", "disabled"),
    # These panels write to trac.ini, which a reset does not restore.
    ("components", "trac.ticket.admin.*", "disabled"),
]
USER = "morgan"
PEOPLE = "aisha bjorn chen dana emeka fiona gustavo hana".split()
FEATURES = {
    "Accounts": ["Password form", "Profile editor", "Invitation list"],
    "Billing": ["Invoice export", "Refund dialog", "Tax report"],
    "Calendar": ["Week view", "Room planner", "Holiday import"],
    "Messaging": ["Reminder template", "Inbox filter", "Digest preview"],
    "Search": ["Map overlay", "Price slider", "Venue ranking"],
}
TROUBLES = [
    ("defect", "crashes on empty input"),
    ("defect", "ignores the time zone"),
    ("defect", "freezes in Safari"),
    ("defect", "loses unsaved changes"),
    ("defect", "overflows on small screens"),
    ("enhancement", "should support dark mode"),
    ("enhancement", "could load faster"),
    ("enhancement", "needs keyboard shortcuts"),
    ("task", "lacks a German translation"),
    ("task", "awaits a security review"),
]
PRIORITIES = ["blocker", "critical", "major", "minor", "trivial"]
MILESTONES = "Acorn Birch Cedar Dogwood Elm Fir Ginkgo Hazel Juniper Larch".split()
VERSIONS = ["1.0", "1.1", "2.0"]
PAGES = {
    "BackupPolicy": "Backups run every night, and are kept for thirty days.",
    "BrandColours": "Use navy for headings and amber for warnings.",
    "CodeReview": "Every change needs one approval before it is merged.",
    "DatabaseSetup": "Create an empty database, then run the migrations.",
    "ExpenseRules": "Hand in receipts by the end of the month.",
    "IncidentGuide": "Tell the person on call first, and write the timeline afterwards.",
    "MeetingNotes": "The team meets on Tuesdays at ten.",
    "OfficeAccess": "Badges are handed out at the front desk.",
    "ReleaseChecklist": "Freeze the branch, run the tests, and tag the build.",
    "StagingServers": "Staging is rebuilt every Monday morning.",
    "SupportHours": "Support answers from eight to six on working days.",
    "TestingTips": "Reproduce a bug in a test before you fix it.",
}
BEGINNING = datetime(2025, 1, 6, 9, tzinfo=utc)

random = Random(1)


def add_lists(env: Environment) -> None:
    for table in ["component", "milestone", "version"]:
        env.db_transaction(f"DELETE FROM {table}")
    for name in FEATURES:
        component = Component(env)
        component.name, component.owner = name, random.choice(PEOPLE)
        component.insert()
    for name in VERSIONS:
        version = Version(env)
        version.name = name
        version.insert()
    for index, name in enumerate(MILESTONES):
        milestone = Milestone(env)
        milestone.name, milestone.due = name, BEGINNING + timedelta(days=300 + 30 * index)
        milestone.insert()


def add_tickets(env: Environment) -> None:
    features = [(component, each) for component, own in FEATURES.items() for each in own]
    cases = random.sample(list(product(features, TROUBLES)), len(features) * len(TROUBLES))
    for index, ((component, feature), (kind, trouble)) in enumerate(cases):
        status = random.choices(["new", "assigned", "accepted", "closed"], [3, 3, 1, 3])[0]
        ticket = Ticket(env)
        ticket.populate(
            {
                "summary": f"{feature} {trouble}",
                "description": f"Raised by a customer. The {feature.lower()} {trouble}.",
                "type": kind,
                "component": component,
                "priority": random.choices(PRIORITIES, [1, 2, 5, 4, 1])[0],
                # The last four are still empty.
                "milestone": random.choice(MILESTONES[:-4]),
                "version": random.choice(VERSIONS),
                "reporter": random.choice(PEOPLE),
                "owner": random.choice(PEOPLE),
                "status": status,
                "resolution": "fixed" if status == "closed" else "",
            }
        )
        ticket.insert(BEGINNING + timedelta(days=index))


def add_pages(env: Environment) -> None:
    links = "\n".join(f" * {name}" for name in PAGES)
    for name, text in {**PAGES, "WikiStart": f"= Lighthouse\n\nThe handbook:\n{links}"}.items():
        page = WikiPage(env, name)
        page.text = text
        page.save(random.choice(PEOPLE), "", BEGINNING)


def sign_in(env: Environment) -> None:
    """Stores the session that app.yaml's cookie names."""
    for action in ["TICKET_ADMIN", "MILESTONE_ADMIN", "WIKI_ADMIN"]:
        PermissionSystem(env).grant_permission(USER, action)
    env.db_transaction(
        "INSERT INTO auth_cookie VALUES ('tandem-session', %s, '127.0.0.1', 0)", [USER]
    )
    env.db_transaction("INSERT INTO session VALUES (%s, 1, 0)", [USER])
    for name, value in {"name": "Morgan Reyes", "email": "morgan@lighthouse.example"}.items():
        env.db_transaction(
            "INSERT INTO session_attribute VALUES (%s, 1, %s, %s)", [USER, name, value]
        )


project = Environment(os.environ["DATA"], create=True, options=OPTIONS)
for add in [add_lists, add_tickets, add_pages, sign_in]:
    add(project)
project.shutdown()
