# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { teacher: person }
  enters: { course: heading, seats: small }
  wordings: |
    Create the course {course} taught by {teacher} with {seats} seats
    {teacher} will offer {course} next term, for up to {seats} students.
    Add a class "{course}", teacher "{teacher}", capacity {seats}.
    new course: {course}, {seats} places, {teacher} teaching
    We have room for {seats} in a new class of {teacher}'s, which is called {course}
    Please set up {course} for {teacher}. Limit it to {seats} people.
- operation: link
  finds: { student: person, course: heading }
  wordings: |
    Enrol {student} in the course {course}
    {student} wants to take {course}.
    Register "{student}" for "{course}".
    add {student} to the roster of {course}
    {course} has a late joiner, {student}. Please sign them up.
    Could you give {student} a place on {course}?
- operation: unlink
  finds: { student: person, course: heading }
  wordings: |
    Withdraw {student} from the course {course}
    {student} has dropped {course}.
    Unenrol "{student}" from "{course}".
    strike {student} off the roster of {course}
    {course} is losing {student}. Please free their seat.
    {student} won't be attending {course} any more
- operation: set
  finds: { student: person, course: heading }
  enters: { grade: small }
  wordings: |
    Give {student} the grade {grade} in {course}
    {student} scored {grade} for {course}.
    Set the mark of "{student}" in "{course}" to {grade}.
    {course} result for {student}: {grade}
    Please enter {grade} points as what {student} earned in {course}
    I regraded {course}, and {student} should have {grade}
- operation: start
  finds: { course: heading }
  wordings: |
    Publish the course {course}
    {course} is ready. Let the students see it.
    Make "{course}" live.
    release {course}
    Could you put {course} online?
    It's time for {course} to go public
- operation: stop
  finds: { course: heading }
  wordings: |
    Unpublish the course {course}
    {course} isn't ready. Hide it from the students, but don't delete it.
    Turn "{course}" back into a draft.
    pull {course} for now
    Could you take {course} offline?
    Nobody outside should see {course} for a while
- operation: append/comment
  finds: { course: heading }
  enters: { announcement: sentence }
  wordings: |
    Post an announcement in {course}: {announcement}
    Let everyone in {course} know that {announcement}
    Announce "{announcement}" to the class "{course}".
    add the notice {announcement} to the board of {course}
    {course} needs a new message on its feed, which reads {announcement}
    Put up {announcement} for the students of {course}
- operation: delete
  finds: { course: heading }
  wordings: |
    Delete the course {course}
    {course} will never run again. Remove it for good.
    Abolish "{course}".
    axe the class {course}
    We set up {course} only as a trial, so clean it away.
    Please eliminate {course} from the school's system
- operation: ask
  finds: { student: person, course: heading }
  wordings: |
    What grade did {student} get in {course}?
    Look up the mark of {student} for {course}
    A parent asks how "{student}" did in "{course}". What's the score?
    {student}'s result in {course}?
    Tell me the points that {course} gave {student}.
    I need to know {student}'s grade for {course}
- operation: count
  finds: { course: heading }
  wordings: |
    How many students take {course}?
    Count the enrolments in {course}
    What's the size of the class "{course}"?
    number of pupils in {course} please
    I'm printing handouts for {course}. How many people are on it?
    Give me the total of students signed up to {course}
