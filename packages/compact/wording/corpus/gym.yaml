# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { membership: [Monthly, Annual, Student, Off-peak] }
  enters: { name: person, phone: phone }
  wordings: |
    Sign up {name} for a {membership} membership with the phone number {phone}
    {name} came in today and wants to join. They chose {membership}, and their number is {phone}.
    Create the member "{name}" (membership "{membership}", phone {phone}).
    pls add a new {membership} member, {name}, tel {phone}
    Would you enter {name} as a new member? Use {phone} for the phone and pick {membership}.
    There's no record for {name} yet. Make one on the {membership} membership, with {phone} as the contact number.
- operation: set
  finds: { member: person, membership: [Monthly, Annual, Student, Off-peak] }
  wordings: |
    Switch the member {member} to {membership}
    {member} asked at the desk for {membership}. Please change their membership.
    The membership of "{member}" should be "{membership}".
    {member} is on {membership} as of today
    Could you move {member} over to the {membership} membership?
    Open the record of {member} and choose {membership} as the type of membership.
- operation: set
  finds: { member: person }
  enters: { locker: number }
  wordings: |
    Change the locker of {member} to {locker}
    {member} lost their key, so we gave them locker {locker}. Update their record.
    Enter {locker} as the locker number for "{member}".
    {member} uses locker {locker} now, can you note that?
    The locker we have down for {member} is not right. Correct it to {locker}.
    Please make sure that the member {member} shows locker {locker}.
- operation: set/assign
  finds: { class: heading, trainer: first }
  wordings: |
    {trainer} will lead {class} from now on. Update the class.
    Change the trainer of the class {class} to {trainer}
    Put "{trainer}" in charge of "{class}".
    have {trainer} teach {class} instead
    The usual trainer is ill, so {class} goes to {trainer}.
    Can you make {trainer} the instructor for our {class} class?
- operation: set
  finds: { class: heading }
  enters: { capacity: small }
  wordings: |
    Set the capacity of the class {class} to {capacity}
    Only {capacity} people fit into {class}. Please change the limit.
    "{class}" should have {capacity} places.
    raise the max size of {class} to {capacity}
    Could you cap the {class} class at {capacity} participants?
    We moved {class} to another studio, and its capacity is now {capacity}.
- operation: link
  finds: { member: person, class: heading }
  wordings: |
    Book {member} into the class {class}
    {member} would like to attend {class} too. Please add them.
    Add "{member}" to the participants of "{class}".
    save {member} a spot in {class}
    The {class} class has one more person coming, {member}.
    Can you put {member} on the list for {class}, without dropping their other bookings?
- operation: stop
  finds: { member: person }
  wordings: |
    Freeze the membership of {member}
    {member} is abroad for a while. Pause their membership, but keep the record.
    Set the member "{member}" to frozen.
    put {member} on hold please
    Could you suspend {member} until they come back?
    The membership of {member} should not be active for now.
- operation: delete
  finds: { member: person }
  wordings: |
    Delete the member {member}
    {member} wrote in and wants all their data removed. Please take care of it.
    Remove "{member}" from the system permanently.
    {member} is in there twice, wipe that record
    Would you mind deleting the record of {member}? Freezing it won't do.
    We have no reason to keep {member} on file. Take them out.
- operation: delete
  finds: { class: heading }
  wordings: |
    Delete the class {class}
    Hardly anyone came to {class}, so we're scrapping it. Remove it from the timetable.
    Erase the class named "{class}".
    drop the {class} class for good
    The class {class} was a trial, and can go now.
    Please find {class} among the classes and delete it.
- operation: ask
  finds: { member: person }
  wordings: |
    Which membership does {member} have?
    Check what kind of membership {member} is on
    What does the membership field say for "{member}"?
    tell me which plan {member} pays for
    {member} is at the desk and can't remember their membership type. What is it?
    Could you look up the membership of {member} for me?
- operation: count
  finds: { trainer: first, studio: place }
  wordings: |
    How many classes does {trainer} teach in the {studio} studio?
    Count the classes with the trainer {trainer} and the studio {studio}
    What's the number of classes in "{studio}" that are led by "{trainer}"?
    in {studio}, how many classes has {trainer} got
    I'm planning the rota. Tell me how many {studio} classes belong to {trainer}.
    Can you find out how many of {trainer}'s classes are held in {studio}?
