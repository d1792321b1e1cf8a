"""Fills the shop with made-up data, the same every time."""

import os
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import product
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "shop.settings"
django.setup()

# Models can be imported only once Django is set up.
from django.contrib.auth.models import Group, User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import transaction
from shop.models import Category, Coupon, Customer, Order, OrderLine, Product, Supplier

FIRST_NAMES = """Amara Bruno Carmen Dmitri Elena Farid Greta Hiro Ingrid Jonas Keiko Lucas Maya
    Nikhil Olga Pablo Quinn Rosa Stefan Tariq Ursula Viktor Wanda Yusuf""".split()
LAST_NAMES = """Abbott Becker Castillo Dubois Eriksen Fontaine Gallo Haddad Ivanov Jansen Kowalski
    Lindqvist Moreau Novak Okafor Petrov Rahman Silva Tanaka Varga Whitfield Zhou""".split()
CITIES = "Austin Bergen Cork Dresden Ghent Leeds Lyon Osaka Porto Turin".split()
COUNTRIES = "Canada Denmark India Japan Mexico Poland Portugal Vietnam".split()
TRADE_NAMES = "Alder Brightwater Copperfield Dunmore Evergreen Foxglove Greystone Harbor".split()
TRADES = ["Imports", "Supply", "Trading", "Works"]
STYLES = "Alpine Classic Coastal Compact Deluxe Nordic Rustic Urban".split()
GOODS = {
    "Bath": ["Towel", "Mirror"],
    "Furniture": ["Stool", "Bookcase"],
    "Garden": ["Planter", "Hammock"],
    "Kitchen": ["Kettle", "Skillet"],
    "Lighting": ["Lantern", "Chandelier"],
    "Office": ["Notebook", "Stapler"],
    "Textiles": ["Blanket", "Cushion"],
    "Travel": ["Backpack", "Flask"],
}
CAMPAIGNS = "AUTUMN BIRTHDAY FLASH FRIENDS LAUNCH LOYAL SPRING STUDENT SUMMER WELCOME WINTER".split()
TEAMS = ["Accounting", "Buyers", "Marketing", "Support", "Warehouse"]
JOINED = datetime(2024, 1, 8, 9, tzinfo=UTC)

random = Random(1)


def add_customers(people: list[tuple[str, str]]) -> list[Customer]:
    return Customer.objects.bulk_create(
        Customer(
            name=f"{first} {last}",
            email=f"{first}.{last}@example.com".lower(),
            city=random.choice(CITIES),
            tier=random.choices(Customer.Tier.values, [5, 3, 2])[0],
            active=random.random() < 0.9,
        )
        for first, last in people
    )


def add_products() -> list[Product]:
    suppliers = Supplier.objects.bulk_create(
        Supplier(
            name=f"{name} {trade}",
            country=random.choice(COUNTRIES),
            email=f"sales@{name}-{trade}.example".lower(),
        )
        for name, trade in product(TRADE_NAMES, TRADES)
    )
    categories = Category.objects.bulk_create(Category(name=name) for name in GOODS)
    numbers = iter(random.sample(range(1000, 9000), 200))
    return Product.objects.bulk_create(
        Product(
            sku=f"{category.name[:3].upper()}-{next(numbers)}",
            name=f"{style} {good}",
            category=category,
            supplier=random.choice(suppliers),
            price=Decimal(random.randrange(500, 20000, 5)) / 100,
            stock=random.randrange(11, 400),
            on_sale=random.random() < 0.9,
        )
        for category in categories
        for style, good in product(STYLES, GOODS[category.name])
    )


def add_orders(customers: list[Customer], products: list[Product]) -> None:
    orders = Order.objects.bulk_create(
        Order(
            number=f"SO-{1001 + index}",
            customer=random.choice(customers),
            status=random.choices(Order.Status.values, [3, 4, 3, 1])[0],
            shipping=random.choices(Order.Shipping.values, [6, 3, 1])[0],
            placed=date(2025, 1, 6) + timedelta(days=index),
        )
        for index in range(240)
    )
    OrderLine.objects.bulk_create(
        OrderLine(order=order, product=each, quantity=random.randint(1, 9))
        for order in orders
        for each in random.sample(products, random.randint(1, 3))
    )


def add_coupons() -> None:
    Coupon.objects.bulk_create(
        Coupon(
            code=f"{campaign}{number}",
            percent=random.choice([5, 10, 15, 20, 25]),
            expires=date(2026, 1, 1) + timedelta(days=random.randrange(365)),
            active=random.random() < 0.8,
        )
        for campaign in CAMPAIGNS
        for number in random.sample(range(10, 90), 4)
    )


def add_users(people: list[tuple[str, str]]) -> None:
    groups = Group.objects.bulk_create(Group(name=name) for name in TEAMS)
    for first, last in people:
        user = User.objects.create(
            username=f"{first}.{last}".lower(),
            password="!",
            first_name=first,
            last_name=last,
            email=f"{first}.{last}@shop.example".lower(),
            is_staff=random.random() < 0.5,
            date_joined=JOINED,
        )
        user.groups.add(random.choice(groups))


def sign_in() -> None:
    """Stores the session that app.yaml's cookie names."""
    admin = User.objects.create(
        username="admin", password="!", is_staff=True, is_superuser=True, date_joined=JOINED
    )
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


call_command("migrate", run_syncdb=True, verbosity=0)
with transaction.atomic():
    names = random.sample(list(product(FIRST_NAMES, LAST_NAMES)), 150)
    # The last 30 customers have never ordered, so they can be deleted.
    add_orders(add_customers(names[:120])[:90], add_products())
    add_coupons()
    sign_in()
    add_users(names[120:])
