# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { room: number }
  enters: { guest: person, arrival: date, nights: small }
  wordings: |
    Book room {room} for {guest} from {arrival} for {nights} nights
    {guest} arrives on {arrival} and stays {nights} nights. Put them in {room}.
    New reservation: guest "{guest}", room {room}, arrival {arrival}, nights {nights}.
    {nights} nights in room {room} starting {arrival}, name is {guest}
    Could you reserve number {room} on {arrival}? It's for {guest}, who wants {nights} nights.
    Starting {arrival}, hold room {room} under the name {guest}, {nights} nights in all
- operation: stop
  finds: { booking: code }
  wordings: |
    Cancel the booking {booking}
    The guest of {booking} isn't coming after all.
    Call off reservation "{booking}".
    void {booking}
    Please annul {booking}, but leave it on file.
    {booking} has to be marked as cancelled
- operation: start
  finds: { booking: code }
  wordings: |
    Confirm the booking {booking}
    The deposit for {booking} arrived, so it can go ahead.
    Accept reservation "{booking}".
    greenlight {booking}
    Please make {booking} definite.
    {booking} has to be marked as confirmed
- operation: set
  finds: { booking: code }
  enters: { nights: small }
  wordings: |
    Change the booking {booking} to {nights} nights
    The guest on {booking} is staying {nights} nights in total.
    Set the length of "{booking}" to {nights}.
    make {booking} {nights} nights
    Could you shorten the stay under {booking} to {nights} nights?
    {nights} is the right number of nights for reservation {booking}
- operation: set
  finds: { booking: code, board: [Room only, Breakfast, Half board, Full board] }
  wordings: |
    Change the meal plan of {booking} to {board}
    The guests of {booking} would rather have {board}.
    Choose "{board}" for reservation "{booking}".
    upgrade {booking} to {board}
    Booking {booking} is supposed to come with {board}. Please fix the plan.
    Go with {board} as the catering on {booking}
- operation: set
  finds: { room: number }
  enters: { rate: price }
  wordings: |
    Set the rate of room {room} to {rate}
    Room {room} costs {rate} a night from now on.
    Change the price for "{room}" to {rate}.
    charge €{rate} for number {room}
    We're selling room {room} at {rate}. Update the tariff.
    {rate} should be the nightly fee of {room}
- operation: append/comment
  finds: { booking: code }
  enters: { wish: sentence }
  wordings: |
    Add a remark to the booking {booking}: {wish}
    The guest of {booking} told us {wish}. Note it on the reservation.
    Append "{wish}" to the remarks of "{booking}".
    under what's already written on {booking}, put {wish}
    Could you tack {wish} onto the notes for {booking}?
    {booking} has a further request to be written in, namely {wish}
- operation: set/rewrite
  finds: { booking: code }
  enters: { wish: sentence }
  wordings: |
    Replace the remarks of the booking {booking} with: {wish}
    The notes on {booking} are obsolete. They should only say {wish}
    Rewrite the remarks of "{booking}" as "{wish}".
    wipe what's written on {booking} and enter {wish}
    Could you substitute {wish} for the present notes of {booking}?
    Make the remarks for {booking} read {wish} and nothing else
- operation: send
  finds: { booking: code }
  wordings: |
    Email the invoice for the booking {booking}
    The guest of {booking} wants their bill.
    Send out the receipt of "{booking}".
    mail the bill for {booking}
    Could you get the invoice of {booking} to the guest?
    {booking} still hasn't had its invoice sent
- operation: ask
  finds: { booking: code }
  wordings: |
    Which room is the booking {booking} in?
    Look up the room for {booking}
    A guest with reservation "{booking}" is here. What's their room number?
    where are we putting {booking}
    Tell me the room that {booking} was given.
    I need to know the room of reservation {booking}
- operation: count
  finds: { day: date }
  wordings: |
    How many guests arrive on {day}?
    Count the arrivals for {day}
    What number of check-ins do we expect on "{day}"?
    {day} arrivals, how many
    I'm planning the rota and need the total of bookings that start {day}.
    Tell me how many reservations begin on {day}
