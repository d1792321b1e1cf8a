# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  enters: { name: person, birthday: date, phone: phone }
  wordings: |
    Register the patient {name}, born {birthday}, phone {phone}
    {name} came in for the first time today. Date of birth is {birthday} and the number to ring is {phone}. Please open a file.
    new patient: {name} / {birthday} / {phone}
    Could you enrol "{name}" with us? They were born on {birthday}, and answer on {phone}.
    We don't have anyone born {birthday} called {name} yet, so enter them, with {phone} as the telephone
    Start a chart for {name} (tel. {phone}, d.o.b. {birthday})
- operation: set/move
  finds: { patient: person, ward: [Ash, Birch, Cedar, Intensive care, Maternity] }
  wordings: |
    Move the patient {patient} to the ward {ward}
    {patient} was transferred to {ward} overnight. Please update their ward.
    Put {ward} down as the ward for "{patient}".
    can you switch {patient} over to {ward}?
    The bed for {patient} is on {ward} now, not where the system says
    From tomorrow {ward} is looking after {patient}
- operation: set
  finds: { patient: person }
  enters: { address: street }
  wordings: |
    Update the address of {patient} to {address}
    {patient} now lives at {address}
    Letters to {patient} keep coming back. The right address is {address}.
    Please send {patient}'s post to {address} in future
    Correct where "{patient}" lives: {address}
    {address} is the new home address of our patient {patient}, could you store that?
- operation: set/assign
  finds: { patient: person, doctor: person }
  wordings: |
    Assign the patient {patient} to the doctor {doctor}
    {doctor} will be treating {patient} from here on
    Make "{doctor}" the physician responsible for "{patient}".
    {patient} has asked for another GP. Give them to {doctor}.
    please hand the care of {patient} to {doctor}
    The doctor in charge of {patient} ought to be {doctor}
- operation: delete
  finds: { patient: person }
  wordings: |
    Delete the patient {patient}
    The file for {patient} is a duplicate and has to be destroyed.
    Erase everything we hold about "{patient}".
    please remove {patient} from the system altogether
    {patient} was never a patient here. Scrap that record.
    Could you throw out {patient}'s chart?
- operation: stop
  finds: { patient: person }
  wordings: |
    Discharge the patient {patient}
    {patient} went home this afternoon, so end their stay.
    Mark "{patient}" as discharged.
    can you sign {patient} out of the hospital
    {patient} is well enough to leave. Close the admission but keep the file.
    We have released {patient}, please record it
- operation: append/comment
  finds: { patient: person }
  enters: { note: sentence }
  wordings: |
    Add a note to the chart of {patient}: {note}
    Write {note} in the notes for {patient}
    For "{patient}", note down "{note}".
    I saw {patient} just now. Please log this remark: {note}
    {patient} needs one more line in the notes, saying {note}
    leave the comment {note} on {patient}'s chart
- operation: ask
  finds: { patient: person }
  wordings: |
    What is the blood group of {patient}?
    Look up {patient}'s blood type
    The lab wants to know which blood group "{patient}" has.
    tell me the blood group on file for {patient}
    Before the operation I need the blood type of {patient}. What is it?
    Do you know what blood {patient} has?
- operation: ask
  finds: { patient: person }
  wordings: |
    When is the next appointment of {patient}?
    Find the date on which {patient} is due in again
    {patient} has forgotten their appointment. What day is it?
    what date are we seeing "{patient}" next
    I'd like to know when {patient} is booked to come back.
    Check the diary for {patient}'s next visit and tell me when it is
- operation: count
  finds: { ward: [Ash, Birch, Cedar, Intensive care, Maternity] }
  wordings: |
    How many patients are on the ward {ward}?
    Count the people staying in {ward}
    I need the number of occupied beds in "{ward}" for the handover.
    how full is {ward}? just the number of patients
    Give me a head count for the {ward} ward.
    What's the total of patients that {ward} has right now?
