title: Django admin
install: { pip: requirements.txt }
seed: python seed.py
start: waitress-serve --listen=127.0.0.1:$PORT shop.wsgi:application
restore: { sqlite: db.sqlite3 }
cookies: { sessionid: tandem-admin-session }
state:
  sqlite: db.sqlite3
  collections:
    customers: >
      select id, name, email, city, tier, active as "active [bool]", notes from shop_customer
    suppliers: select id, name, country, email from shop_supplier
    categories: select id, name from shop_category
    products: >
      select id, sku, name, category_id as category, supplier_id as supplier, price, stock,
        on_sale as "onSale [bool]"
      from shop_product
    orders: >
      select id, number, customer_id as customer, status, shipping, placed, note from shop_order
    lines: >
      select id, order_id as "order", product_id as product, quantity from shop_orderline
    coupons: >
      select id, code, percent, expires, active as "active [bool]" from shop_coupon
    permissions: select id, name from auth_permission
    groups: >
      select id, name,
        (select json_group_array(permission_id) from
          (select permission_id from auth_group_permissions where group_id = g.id order by 1)
        ) as "permissions [json]"
      from auth_group g
    users: >
      select id, username, password, first_name as firstName, last_name as lastName, email,
        is_active as "active [bool]", is_staff as "staff [bool]", is_superuser as "superuser [bool]",
        (select json_group_array(group_id) from
          (select group_id from auth_user_groups where user_id = u.id order by 1)
        ) as "groups [json]",
        (select json_group_array(permission_id) from
          (select permission_id from auth_user_user_permissions where user_id = u.id order by 1)
        ) as "permissions [json]"
      from auth_user u
