from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from shop.models import Category, Coupon, Customer, Order, OrderLine, Product, Supplier


class PagedAdmin(admin.ModelAdmin):
    list_per_page = 20


@admin.register(Customer)
class CustomerAdmin(PagedAdmin):
    list_display = ["name", "email", "city", "tier", "active"]
    list_filter = ["tier", "active", "city"]
    search_fields = ["name", "email"]


@admin.register(Supplier)
class SupplierAdmin(PagedAdmin):
    list_display = ["name", "country", "email"]
    search_fields = ["name"]


@admin.register(Category)
class CategoryAdmin(PagedAdmin):
    pass


@admin.register(Product)
class ProductAdmin(PagedAdmin):
    list_display = ["name", "sku", "category", "supplier", "price", "stock", "on_sale"]
    list_filter = ["on_sale", "category"]
    list_select_related = ["category", "supplier"]
    search_fields = ["name", "sku", "supplier__name"]
    autocomplete_fields = ["supplier"]
    actions = ["withdraw"]

    @admin.action(description="Take selected products off sale")
    def withdraw(self, request: HttpRequest, products: QuerySet[Product]) -> None:
        self.message_user(request, f"Products taken off sale: {products.update(on_sale=False)}.")


class OrderLineInline(admin.TabularInline):
    model = OrderLine
    autocomplete_fields = ["product"]
    extra = 0


@admin.register(Order)
class OrderAdmin(PagedAdmin):
    list_display = ["number", "customer", "status", "shipping", "placed"]
    list_filter = ["status", "shipping"]
    search_fields = ["number", "customer__name"]
    autocomplete_fields = ["customer"]
    radio_fields = {"shipping": admin.HORIZONTAL}
    inlines = [OrderLineInline]
    actions = ["ship", "cancel"]

    @admin.action(description="Mark selected orders as shipped")
    def ship(self, request: HttpRequest, orders: QuerySet[Order]) -> None:
        self.message_user(request, f"Orders shipped: {orders.update(status='Shipped')}.")

    @admin.action(description="Cancel selected orders")
    def cancel(self, request: HttpRequest, orders: QuerySet[Order]) -> None:
        self.message_user(request, f"Orders cancelled: {orders.update(status='Cancelled')}.")


@admin.register(Coupon)
class CouponAdmin(PagedAdmin):
    list_display = ["code", "percent", "expires", "active"]
    list_editable = ["active"]
    list_filter = ["active"]
