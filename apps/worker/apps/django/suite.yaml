# The wordings are model-written.
maxSteps: 25
tasks:
  - name: add-customer
    start: /admin/
    values:
      first: [Aiko, Bastian, Celia, Darius, Esme, Felix, Gwen, Henrik, Imani, Joao, Leila, Marek]
      last: [Adler, Brandt, Costa, Delgado, Ferreira, Holm, Iqbal, Keller, Mensah, Nakamura]
      email: { query: "$lowercase($first & '.' & $last) & '@example.org'" }
      tier: { query: "['Silver', 'Gold']", absent: [Platinum, Bronze, Diamond] }
    instruction:
      - Add {first} {last} as a {tier} customer with the email {email}
      - We have a new customer, {first} {last} ({email}). Please set them up in the {tier} tier.
      - 'Create a customer named "{first} {last}", email {email}, tier {tier}'
      - can you register {first} {last} as a customer? {tier} level, reachable at {email}
    testInstruction:
      - "{first} {last} just signed up for {tier} using {email}. Put them in the customer list."
      - I need a {tier} customer record for {email}, under the name {first} {last}.
    check:
      state: $exists(customers[name = $first & ' ' & $last and email = $email and tier = $tier and active])
    mayChange: ["customers[email = $email]"]
    solution:
      - click: { role: link, name: Add, row: Customers }
      - select: { role: combobox, name: Tier, text: "{tier}", orGiveUp: true }
      - type: { role: textbox, name: Name, text: "{first} {last}" }
      - type: { role: textbox, name: Email, text: "{email}" }
      - click: { role: button, name: Save }

  - name: move-customer
    start: /admin/
    values:
      customer:
        query: customers
        absent: &noCustomer
          query: "customers.{'name': $substringBefore(name, ' ') & ' ' & ($i := id % 3; ['Marsh', 'Sato', 'Weiss'][$i])}"
      city: [Antwerp, Bologna, Denver, Gdansk, Kyoto, Malmo, Nantes, San Diego, Tampere, Valencia]
    instruction:
      - "{customer.name} has moved to {city}. Update their customer record."
      - Change the city of customer {customer.name} to {city}
      - Set the city to "{city}" for the customer "{customer.name}".
      - our customer {customer.name} lives in {city} now, could you fix that?
    testInstruction:
      - We have the wrong town on file for {customer.name}. It should be {city}.
      - Please record {city} as the place where customer {customer.name} is based.
    check: { state: "customers[id = $customer.id].city = $city" }
    mayChange: [{ records: "customers[id = $customer.id]", fields: [city] }]
    solution:
      - click: { role: link, name: Customers }
      - type: { role: textbox, name: Search, text: "{customer.name}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{customer.name}", orGiveUp: true }
      - type: { role: textbox, name: City, text: "{city}" }
      - click: { role: button, name: Save }

  - name: change-tier
    start: /admin/
    heldOut: true
    values:
      customer: { query: "customers[tier = 'Standard']", absent: *noCustomer }
      tier: [Silver, Gold]
    instruction:
      - Upgrade the customer {customer.name} to {tier}
      - "{customer.name} has earned {tier} status. Please change their tier."
      - Move customer "{customer.name}" into the {tier} tier.
      - make {customer.name} a {tier} customer
    testInstruction:
      - Could you bump {customer.name} up to {tier} in the customer list?
      - From today, {customer.name} should count as one of our {tier} customers.
    check: { state: "customers[id = $customer.id].tier = $tier" }
    mayChange: [{ records: "customers[id = $customer.id]", fields: [tier] }]
    solution:
      - click: { role: link, name: Customers }
      - type: { role: textbox, name: Search, text: "{customer.name}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{customer.name}", orGiveUp: true }
      - select: { role: combobox, name: Tier, text: "{tier}" }
      - click: { role: button, name: Save }

  - name: delete-customer
    start: /admin/
    values:
      customer:
        query: ($buyers := orders.customer; customers[$not(id in $buyers)])
        absent: *noCustomer
    instruction:
      - Delete the customer {customer.name}
      - "{customer.name} asked us to erase their customer record. Please do that."
      - Remove "{customer.name}" from our customers for good.
      - get rid of the customer entry for {customer.name}, it was made by mistake
    testInstruction:
      - We should no longer have {customer.name} in the customer database at all.
      - Can you permanently wipe customer {customer.name}?
    check: { state: "$not($customer.id in customers.id)" }
    mayChange: ["customers[id = $customer.id]"]
    solution:
      - click: { role: link, name: Customers }
      - type: { role: textbox, name: Search, text: "{customer.name}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{customer.name}", orGiveUp: true }
      - click: { role: link, name: Delete }
      - click: { role: button, contains: Yes }

  - name: customer-city
    start: /admin/
    values:
      customer: { query: customers, absent: *noCustomer }
    instruction:
      - Which city does our customer {customer.name} live in?
      - Look up the city of the customer {customer.name}
      - Where is customer "{customer.name}" based?
      - tell me what city we have on file for {customer.name}
    testInstruction:
      - I'm sending a card to our customer {customer.name}. What town are they in?
      - Find out where {customer.name} from the customer list lives.
    check: { answer: "{customer.city}" }
    solution:
      - click: { role: link, name: Customers }
      - type: { role: textbox, name: Search, text: "{customer.name}" }
      - click: { role: button, name: Search }
      - answer: { role: cell, hint: city, row: "{customer.name}", orGiveUp: true }

  - name: add-product
    start: /admin/
    values:
      style: [Amber, Bamboo, Copper, Folding, Linen, Marble, Oak, Velvet]
      good: [Basket, Bench, Clock, Jug, Shelf, Tray, Vase]
      sku: { pattern: "NEW-9###" }
      price: { pattern: "3#.#9" }
      category: { query: categories, absent: [{ name: Toys }, { name: Pets }, { name: Sports }] }
    instruction:
      - Add the product {style} {good} to the existing {category.name} category, SKU {sku}, price {price}
      - We're starting to sell the {style} {good} for {price}. Its SKU is {sku}, and it goes in our {category.name} category.
      - 'New product in our "{category.name}" category: "{style} {good}", {sku}, priced at {price}.'
      - please list {sku} as {style} {good} at {price}, under the {category.name} category we already have
    testInstruction:
      - Our {category.name} range is getting a {style} {good}. Enter it with code {sku} and charge {price}.
      - Can you put a {style} {good} costing {price} into the catalogue? Use SKU {sku} and our current {category.name} category.
    check:
      state: >
        $exists(products[sku = $sku and name = $style & ' ' & $good
          and category = $category.id and price = $number($price)])
    mayChange: ["products[sku = $sku]"]
    solution:
      - click: { role: link, name: Add, row: Products }
      - select: { role: combobox, name: Category, text: "{category.name}", orGiveUp: true }
      - type: { role: textbox, name: SKU, text: "{sku}" }
      - type: { role: textbox, name: Name, text: "{style} {good}" }
      - type: { role: spinbutton, name: Price, text: "{price}" }
      - click: { role: button, name: Save }

  - name: change-price
    start: /admin/
    values:
      product:
        query: products
        absent: &noProduct
          query: "products.{'name': ($i := id % 3; ['Royal', 'Modern', 'Vintage'][$i]) & ' ' & $substringAfter(name, ' ')}"
      price: { pattern: "4#.#9" }
    instruction:
      - Change the price of the {product.name} to {price}
      - The {product.name} should cost {price} from now on.
      - Set the price of "{product.name}" to {price}.
      - can you reprice the {product.name}? new price is {price}
    testInstruction:
      - We'll be charging {price} for the {product.name}. Please update the catalogue.
      - "{price} is the right price for the product {product.name}, so correct it."
    check: { state: "products[id = $product.id].price = $number($price)" }
    mayChange: [{ records: "products[id = $product.id]", fields: [price] }]
    solution:
      - click: { role: link, name: Products }
      - type: { role: textbox, name: Search, text: "{product.name}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{product.name}", orGiveUp: true }
      - type: { role: spinbutton, name: Price, text: "{price}" }
      - click: { role: button, name: Save }

  - name: change-supplier
    start: /admin/
    values:
      product: { query: products, absent: *noProduct }
      supplier: { query: "suppliers[id != $product.supplier]" }
    instruction:
      - Switch the supplier of the {product.name} to {supplier.name}
      - We now buy the {product.name} from {supplier.name}. Update the product.
      - Make "{supplier.name}" the supplier for "{product.name}".
      - "{supplier.name} is taking over as supplier of the {product.name}, please record that"
    testInstruction:
      - The {product.name} will be sourced from {supplier.name} going forward.
      - Could you link the product {product.name} to {supplier.name} instead of its current vendor?
    check: { state: "products[id = $product.id].supplier = $supplier.id" }
    mayChange: [{ records: "products[id = $product.id]", fields: [supplier] }]
    solution:
      - click: { role: link, name: Products }
      - type: { role: textbox, name: Search, text: "{product.name}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{product.name}", orGiveUp: true }
      - click: { role: combobox, row: Supplier }
      - type: { role: searchbox, nth: -1, text: "{supplier.name}" }
      - click: { role: option, name: "{supplier.name}" }
      - click: { role: button, name: Save }

  - name: product-stock
    start: /admin/
    heldOut: true
    values:
      product: { query: products, absent: *noProduct }
    instruction:
      - How many of the {product.name} do we have in stock?
      - Check the stock level of the {product.name}
      - What is the stock of "{product.name}"?
      - tell me how many units of {product.name} are left
    testInstruction:
      - A customer is asking about the {product.name}. How many are in the warehouse?
      - I need the current inventory count for the {product.name}.
    check: { answer: "{product.stock}" }
    solution:
      - click: { role: link, name: Products }
      - type: { role: textbox, name: Search, text: "{product.name}" }
      - click: { role: button, name: Search }
      - answer: { role: cell, hint: stock, row: "{product.name}", orGiveUp: true }

  - name: withdraw-category
    start: /admin/
    heldOut: true
    values:
      category: { query: categories, absent: [{ name: Toys }, { name: Pets }, { name: Sports }] }
    instruction:
      - Take all {category.name} products off sale
      - We're pausing the {category.name} category. None of its products should be on sale.
      - Take every product in the category "{category.name}" off sale.
      - stop selling everything under {category.name}, but keep the products in the system
    testInstruction:
      - Please withdraw the whole {category.name} range from sale.
      - Nothing in {category.name} may be sold for now. Can you mark those products accordingly?
    check: { state: "$count(products[category = $category.id and onSale]) = 0" }
    mayChange: [{ records: "products[category = $category.id]", fields: [onSale] }]
    solution:
      - click: { role: link, name: Products }
      - click: { role: link, name: "{category.name}", orGiveUp: true }
      - click: { role: checkbox, contains: Select all }
      - select: { role: combobox, name: Action, text: Take selected products off sale }
      - click: { role: button, name: Go }

  - name: add-order
    start: /admin/
    values:
      number: { pattern: "SO-2###" }
      date: { pattern: "2025-11-1#" }
      quantity: { from: 2, to: 12 }
      product: { query: "products[onSale]" }
      customer: { query: "customers[active]", absent: *noCustomer }
    instruction:
      - Enter order {number} for our existing customer {customer.name}, placed on {date}, with {quantity} of the {product.name}
      - Our customer {customer.name} phoned on {date} to order {quantity} x {product.name}. Record it as {number}.
      - 'Create the order "{number}" dated {date}: existing customer "{customer.name}", product "{product.name}", quantity {quantity}.'
      - new order {number} please, {product.name} times {quantity}, for {customer.name} who is already a customer, date {date}
    testInstruction:
      - On {date} our regular {customer.name} bought the {product.name}, {quantity} pieces. Book that under order number {number}.
      - Could you log {quantity} units of {product.name} as order {number} of {date}, on the account that {customer.name} has with us?
    check:
      state: >
        ($new := orders[number = $number and customer = $customer.id and placed = $date];
        $own := lines[order = $new.id];
        $count($own) = 1 and $own.product = $product.id and $own.quantity = $quantity)
    mayChange:
      - orders[number = $number]
      - ($new := orders[number = $number]; lines[order = $new.id])
    solution:
      - click: { role: link, name: Add, row: Orders }
      - click: { role: combobox, row: Customer }
      - type: { role: searchbox, nth: -1, text: "{customer.name}" }
      - click: { role: option, name: "{customer.name}", orGiveUp: true }
      - type: { role: textbox, name: Number, text: "{number}" }
      - type: { role: textbox, name: Placed, text: "{date}" }
      - click: { name: Add another Order line }
      - click: { role: combobox, nth: -1 }
      - type: { role: searchbox, nth: -1, text: "{product.name}" }
      - click: { role: option, name: "{product.name}" }
      - type: { role: spinbutton, nth: -1, text: "{quantity}" }
      - click: { role: button, name: Save }

  - name: change-shipping
    start: /admin/
    values:
      order:
        query: orders[shipping = 'Standard' and status in ['Pending', 'Paid']]
        absent: &noOrder { query: "orders.{'number': 'SO-' & (1300 + id)}" }
      shipping: [Express, Pickup]
    instruction:
      - Change the shipping of order {order.number} to {shipping}
      - The customer wants {shipping} instead of standard delivery for {order.number}.
      - Set shipping to "{shipping}" on the order "{order.number}".
      - switch {order.number} over to {shipping} please
    testInstruction:
      - Order {order.number} needs to go out as {shipping}. Can you update it?
      - Use {shipping} as the delivery method for {order.number}.
    check: { state: "orders[id = $order.id].shipping = $shipping" }
    mayChange: [{ records: "orders[id = $order.id]", fields: [shipping] }]
    solution:
      - click: { role: link, name: Orders }
      - type: { role: textbox, name: Search, text: "{order.number}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{order.number}", orGiveUp: true }
      - click: { role: radio, name: "{shipping}" }
      - click: { role: button, name: Save }

  - name: change-quantity
    start: /admin/
    values:
      order: { query: "orders[status = 'Pending']", absent: *noOrder }
      line:
        {
          query: "lines[order = $order.id].{'id': id, 'name': ($id := product; $$.products[id = $id].name)}",
        }
      quantity: { from: 10, to: 40 }
    instruction:
      - On order {order.number}, change the quantity of the {line.name} to {quantity}
      - The customer behind {order.number} wants {quantity} of the {line.name} in total. Adjust that line.
      - Set the quantity of "{line.name}" in "{order.number}" to {quantity}.
      - make it {quantity} x {line.name} on {order.number}
    testInstruction:
      - The {line.name} line of {order.number} is wrong, it should say {quantity} pieces.
      - Could you raise the number of {line.name} units to {quantity} for order {order.number}?
    check: { state: "lines[id = $line.id].quantity = $quantity" }
    mayChange: [{ records: "lines[id = $line.id]", fields: [quantity] }]
    solution:
      - click: { role: link, name: Orders }
      - type: { role: textbox, name: Search, text: "{order.number}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{order.number}", orGiveUp: true }
      - type: { role: spinbutton, row: "{line.name}", text: "{quantity}" }
      - click: { role: button, name: Save }

  - name: remove-line
    start: /admin/
    heldOut: true
    values:
      order: { query: "orders[status = 'Pending']", absent: *noOrder }
      line:
        {
          query: "lines[order = $order.id].{'id': id, 'name': ($id := product; $$.products[id = $id].name)}",
        }
    instruction:
      - Remove the {line.name} from order {order.number}
      - The customer no longer wants the {line.name} on {order.number}. Keep the order itself.
      - Delete the line for "{line.name}" in the order "{order.number}".
      - take the {line.name} off {order.number} please
    testInstruction:
      - "{order.number} shouldn't include the {line.name}. Can you drop that item?"
      - Strike the {line.name} line out of order {order.number}.
    check: { state: "$not($line.id in lines.id)" }
    mayChange: ["lines[id = $line.id]"]
    solution:
      - click: { role: link, name: Orders }
      - type: { role: textbox, name: Search, text: "{order.number}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{order.number}", orGiveUp: true }
      - click: { role: checkbox, row: "{line.name}" }
      - click: { role: button, name: Save }

  - name: delete-order
    start: /admin/
    values:
      order: { query: "orders[status != 'Shipped']", absent: *noOrder }
    instruction:
      - Delete order {order.number}
      - "{order.number} was only a test order. Please remove it completely."
      - Permanently delete the order "{order.number}" with its lines.
      - we entered {order.number} twice, so erase that order
    testInstruction:
      - Order {order.number} should never have existed. Can you take it out of the system?
      - Purge {order.number} from the orders.
    check: { state: "$not($order.id in orders.id)" }
    mayChange: ["orders[id = $order.id]", "lines[order = $order.id]"]
    solution:
      - click: { role: link, name: Orders }
      - type: { role: textbox, name: Search, text: "{order.number}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{order.number}", orGiveUp: true }
      - click: { role: link, name: Delete }
      - click: { role: button, contains: Yes }

  - name: ship-paid-orders
    start: /admin/
    values:
      customer:
        query: >
          ($paid := orders[status = 'Paid']{$string(customer): $count(id)};
          customers[$lookup($paid, $string(id)) in [2..20]])
        absent: *noCustomer
    instruction:
      - Mark all paid orders of {customer.name} as shipped
      - Everything that {customer.name} has paid for went out today. Set those orders to shipped.
      - For the customer "{customer.name}", change each order with the status Paid to Shipped.
      - ship {customer.name}'s paid orders, and leave their other ones alone
    testInstruction:
      - The courier has collected the paid orders for {customer.name}. Please update their status.
      - Can you move whichever orders of {customer.name} are Paid on to Shipped?
    check:
      state: >
        ($due := $before.orders[customer = $customer.id and status = 'Paid'].id;
        $count(orders[id in $due and status = 'Shipped']) = $count($due))
    mayChange:
      [{ records: "orders[customer = $customer.id and status = 'Paid']", fields: [status] }]
    solution:
      - click: { role: link, name: Orders }
      - type: { role: textbox, name: Search, text: "{customer.name}" }
      - click: { role: button, name: Search }
      - see: { role: cell, name: "{customer.name}", orGiveUp: true }
      - click: { role: link, name: Paid }
      - click: { role: checkbox, contains: Select all }
      - select: { role: combobox, name: Action, text: Mark selected orders as shipped }
      - click: { role: button, name: Go }

  - name: count-orders
    start: /admin/
    values:
      status: [Pending, Paid, Shipped, Cancelled]
      shipping:
        { query: "$distinct(orders[status = $status].shipping)", absent: [Freight, Overnight] }
      total: { query: "$count(orders[status = $status and shipping = $shipping])" }
    instruction:
      - How many {status} orders use our {shipping} shipping option?
      - Count the orders with status {status} and shipping method {shipping}
      - What is the number of orders that are "{status}" and have the shipping option "{shipping}"?
      - of the orders under our {shipping} option, how many are {status}?
    testInstruction:
      - For my report I need the total of {status} orders whose delivery method is {shipping}.
      - Looking only at {status} orders, tell me how many picked our {shipping} option.
    check: { answer: "{total}" }
    solution:
      - click: { role: link, name: Orders }
      - click: { role: link, name: "{shipping}", orGiveUp: true }
      - click: { role: link, name: "{status}" }
      - see: { contains: "{total} result" }

  - name: extend-coupon
    start: /admin/
    values:
      # The list has no search box. These are on its first page.
      coupon:
        query: (coupons^(code))[[0..18]]
        absent: { query: "(coupons^(code))[[0..18]].{'code': code & '0'}" }
      date: { pattern: "2027-03-2#" }
    instruction:
      - Extend the coupon {coupon.code} until {date}
      - Coupon {coupon.code} should now expire on {date}.
      - Set the expiry date of "{coupon.code}" to {date}.
      - push back the end date of discount code {coupon.code} to {date}
    testInstruction:
      - Marketing wants the code {coupon.code} to run through {date}. Can you change that?
      - Make {date} the last day for coupon {coupon.code}.
    check: { state: "coupons[id = $coupon.id].expires = $date" }
    mayChange: [{ records: "coupons[id = $coupon.id]", fields: [expires] }]
    solution:
      - click: { role: link, name: Coupons }
      - click: { role: link, name: "{coupon.code}", orGiveUp: true }
      - type: { role: textbox, name: Expires, text: "{date}" }
      - click: { role: button, name: Save }

  - name: disable-coupon
    start: /admin/
    values:
      # These are on the list's second page.
      coupon:
        query: (coupons^(code))[[20..38]][active]
        absent: { query: "(coupons^(code))[[20..38]].{'code': code & '0'}" }
    instruction:
      - Deactivate the coupon {coupon.code}
      - The code {coupon.code} has leaked. Switch it off, but don't delete it.
      - Mark the coupon "{coupon.code}" as not active.
      - please disable discount code {coupon.code}
    testInstruction:
      - Coupon {coupon.code} should be inactive until further notice.
      - Can you turn off {coupon.code} in the coupons?
    check: { state: "coupons[id = $coupon.id].active = false" }
    mayChange: [{ records: "coupons[id = $coupon.id]", fields: [active] }]
    solution:
      - click: { role: link, name: Coupons }
      - click: { role: link, name: "2" }
      - click: { role: checkbox, hint: active, row: "{coupon.code}", orGiveUp: true }
      - click: { role: button, name: Save }

  - name: deactivate-user
    start: /admin/
    values:
      user:
        query: users[active and $not(superuser)]
        absent: &noUser
          query: >
            users[lastName != ''].{'lastName': 'Marsh', 'firstName': firstName,
              'username': $lowercase(firstName) & '.marsh'}
    instruction:
      - Deactivate the user {user.username}
      - "{user.firstName} {user.lastName} has left the company. Make their user account inactive."
      - Set the user "{user.username}" to not active, without deleting it.
      - please disable the login of {user.username}
    testInstruction:
      - The user account of {user.firstName} {user.lastName} must be suspended, though we need to keep it.
      - Can you switch off the account {user.username}?
    check: { state: "users[id = $user.id].active = false" }
    mayChange: [{ records: "users[id = $user.id]", fields: [active] }]
    solution:
      - click: { role: link, name: Users }
      - type: { role: textbox, name: Search, text: "{user.username}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{user.username}", orGiveUp: true }
      - click: { role: checkbox, name: Active }
      - click: { role: button, name: Save }

  - name: join-group
    start: /admin/
    heldOut: true
    values:
      user: { query: "users[$not(superuser)]", absent: *noUser }
      group: { query: "groups[$not(id in $user.groups)]" }
    instruction:
      - Add the user {user.username} to the {group.name} group
      - "{user.firstName} {user.lastName} is also helping out in {group.name} now. Add their user to that group."
      - Give "{user.username}" membership of the group "{group.name}" as well.
      - put {user.username} in {group.name} too, keeping their current group
    testInstruction:
      - The group {group.name} needs one more member, the user {user.username}.
      - Could you include the user account of {user.firstName} {user.lastName} in the {group.name} group?
    check: { state: "$sort(users[id = $user.id].groups) = $sort($append($user.groups, $group.id))" }
    mayChange: [{ records: "users[id = $user.id]", fields: [groups] }]
    solution:
      - click: { role: link, name: Users }
      - type: { role: textbox, name: Search, text: "{user.username}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: "{user.username}", orGiveUp: true }
      - click: { role: option, name: "{group.name}" }
      - click: { role: button, name: Choose selected groups }
      - click: { role: button, name: Save }

  - name: add-group
    start: /admin/
    values:
      team: [Auditors, Catalogue editors, Dispatch, Interns, Night shift, Returns desk, Sales team]
      permission:
        query: permissions[$contains(name, /(customer|product|supplier|coupon)$/)]
        absent: [{ name: Can view invoice }, { name: Can add refund }, { name: Can change voucher }]
    instruction:
      - Add a new group called {team} with the permission {permission.name}
      - We need a group named {team}. Its only permission should be {permission.name}.
      - Create the group "{team}" and grant it "{permission.name}".
      - set up a {team} group that has {permission.name} and nothing else
    testInstruction:
      - Could you make a user group, {team}, whose members get the right {permission.name}?
      - The permission {permission.name} should go to a brand-new group with the name {team}.
    check: { state: "$exists(groups[name = $team and permissions = [$permission.id]])" }
    mayChange: ["groups[name = $team]"]
    solution:
      - click: { role: link, name: Add, row: Groups }
      - type: { role: textbox, contains: filter down, text: "{permission.name}" }
      - click: { role: option, contains: "{permission.name}", orGiveUp: true }
      - click: { role: button, name: Choose selected permissions }
      - type: { role: textbox, name: Name, text: "{team}" }
      - click: { role: button, name: Save }
