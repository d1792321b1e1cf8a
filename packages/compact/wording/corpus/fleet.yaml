# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { fuel: [Diesel, Petrol, Electric, Hybrid] }
  enters: { plate: code, model: product }
  wordings: |
    Add the vehicle {plate}, a {model} running on {fuel}
    We bought a {fuel} {model}. Its registration is {plate}.
    Register a vehicle with plate "{plate}", model "{model}" and fuel "{fuel}".
    new van {plate}: {model}, {fuel}
    Could you put the {model} with the number plate {plate} on the books? It's {fuel}.
    The fleet has grown by one {model} ({fuel}), licensed as {plate}
- operation: set
  finds: { vehicle: code }
  enters: { mileage: number }
  wordings: |
    Update the mileage of {vehicle} to {mileage}
    The odometer of {vehicle} reads {mileage}.
    Set "{vehicle}" to {mileage} km.
    {mileage} on the clock for {vehicle}
    {vehicle} has done {mileage} kilometres by now. Please note that.
    Enter {mileage} as the distance driven by {vehicle}
- operation: set/assign
  finds: { vehicle: code, driver: person }
  wordings: |
    Assign the vehicle {vehicle} to the driver {driver}
    {driver} drives {vehicle} from today.
    Make "{driver}" the driver of "{vehicle}".
    give the keys of {vehicle} to {driver}
    {vehicle} is being handed to {driver}. Can you record that?
    Put {driver} in charge of {vehicle}
- operation: set/move
  finds: { vehicle: code, depot: place }
  wordings: |
    Transfer the vehicle {vehicle} to the depot {depot}
    {vehicle} is stationed in {depot} now.
    Change the base of "{vehicle}" to "{depot}".
    {depot} gets {vehicle}
    We are keeping {vehicle} at the {depot} yard in future
    Please list {depot} as the home of {vehicle}
- operation: stop
  finds: { vehicle: code }
  wordings: |
    Take the vehicle {vehicle} out of service
    {vehicle} broke down, so nobody can book it.
    Mark "{vehicle}" as unavailable.
    ground {vehicle}
    Please retire {vehicle}, though we have to keep its history.
    {vehicle} mustn't be used until it is repaired
- operation: start
  finds: { vehicle: code }
  wordings: |
    Put the vehicle {vehicle} back in service
    {vehicle} is repaired and can be booked again.
    Mark "{vehicle}" as available.
    reinstate {vehicle}
    Please enable {vehicle} for the drivers.
    {vehicle} is good to go
- operation: stop
  finds: { depot: place }
  wordings: |
    Take all vehicles of the depot {depot} out of service
    {depot} is flooded. None of its vans can be used.
    Mark every vehicle in "{depot}" as unavailable.
    ground the whole {depot} fleet
    Whatever is based at {depot} has to be paused for now.
    Please disable each of the cars that belong to {depot}
- operation: delete
  finds: { vehicle: code }
  wordings: |
    Delete the vehicle {vehicle}
    {vehicle} was scrapped. Remove it from the records.
    Expunge "{vehicle}".
    we never had a {vehicle}, please erase the entry
    The record of {vehicle} is a typo and should be cleared away.
    Take {vehicle} out of the database permanently
- operation: create
  finds: { vehicle: code }
  enters: { cost: price, day: date }
  wordings: |
    Record a repair of {vehicle} on {day} costing {cost}
    The garage charged {cost} for {vehicle} on {day}.
    Log maintenance: vehicle "{vehicle}", date {day}, cost {cost}.
    {vehicle} was serviced {day}, bill was ${cost}
    Can you add a {cost} repair dated {day} for {vehicle}?
    On {day} we paid {cost} to have {vehicle} fixed. Enter that.
- operation: ask
  finds: { vehicle: code }
  wordings: |
    Who drives the vehicle {vehicle}?
    Find the driver of {vehicle}
    We got a fine for "{vehicle}". Who has it?
    whose van is {vehicle}
    Tell me who {vehicle} is assigned to.
    I need the name of whoever is behind the wheel of {vehicle}
- operation: ask
  finds: { vehicle: code }
  wordings: |
    What is the mileage of {vehicle}?
    How many kilometres has {vehicle} done?
    Read me the odometer of "{vehicle}".
    how far has {vehicle} been driven
    The insurer wants the current mileage for {vehicle}.
    Check what distance we have on record for {vehicle}
