# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { department: [Finance, Legal, Marketing, Support, Field sales] }
  enters: { name: person, email: email }
  wordings: |
    Add the employee {name} to the {department} department with the email {email}
    {name} starts in {department} on Monday. Their address will be {email}.
    Create a staff record: name "{name}", department "{department}", email "{email}".
    we hired {name} ({email}) for {department}, can you set them up?
    {department} has a newcomer who can be reached at {email}. Enter them as {name}.
    Onboard {name}, {department}, {email}
- operation: set
  finds: { employee: person }
  enters: { salary: number }
  wordings: |
    Set the salary of {employee} to {salary}
    {employee} got a raise and now earns {salary}.
    Change "{employee}"'s pay to {salary}.
    {salary} is what we agreed to pay {employee}, please correct payroll
    Can you put {employee} on {salary} a year?
    The wage on record for {employee} is wrong. It must be {salary}.
- operation: set
  finds: { employee: person }
  enters: { position: phrase }
  wordings: |
    Change the job title of {employee} to {position}
    {employee} has been promoted to {position}
    Set the position of "{employee}" to "{position}".
    our new {position} is {employee}, so update their role
    From next week {employee} works as {position}. Please reflect that.
    Record {position} as the title that {employee} holds
- operation: set/assign
  finds: { employee: person, manager: person }
  wordings: |
    Make {manager} the manager of {employee}
    {employee} reports to {manager} now.
    Set "{employee}"'s supervisor to "{manager}".
    {manager} is taking over as the boss of {employee}
    please move {employee} under {manager}
    The line manager for {employee} has changed to {manager}. Could you fix it?
- operation: start
  finds: { employee: person }
  wordings: |
    Approve the leave request of {employee}
    {employee} can have the time off. Say yes to the request.
    Grant "{employee}"'s holiday.
    please sign off the vacation that {employee} asked for
    I'm fine with {employee} taking those days, so accept it.
    OK the pending leave for {employee}
- operation: stop
  finds: { employee: person }
  enters: { reason: sentence }
  wordings: |
    Reject the leave request of {employee} with the reason: {reason}
    We can't spare {employee} then. Turn the request down and tell them {reason}
    Decline "{employee}"'s holiday, giving "{reason}" as the reason.
    say no to the time off for {employee}. Explanation: {reason}
    Refuse the vacation of {employee} because {reason}
    With the message {reason}, deny what {employee} applied for
- operation: link
  finds: { employee: person, team: group }
  wordings: |
    Add {employee} to the team {team}
    {employee} is joining {team} as well.
    Make "{employee}" a member of "{team}".
    {team} needs {employee} on its list
    could you include {employee} in {team}?
    Sign {employee} up for the {team} team, on top of their others
- operation: unlink
  finds: { employee: person, team: group }
  wordings: |
    Remove {employee} from the team {team}
    {employee} is no longer part of {team}, but stays with the company.
    Take "{employee}" off "{team}".
    {team} shouldn't list {employee} any more
    could you drop {employee} from {team}?
    End {employee}'s membership in the {team} team
- operation: delete
  finds: { employee: person }
  wordings: |
    Delete the employee {employee}
    {employee} never actually started, so their record should vanish.
    Permanently remove "{employee}" from the staff list.
    purge {employee}'s personnel file
    We must not keep any data on {employee}. Clear it out.
    Get the entry for {employee} out of the HR system, please
- operation: ask
  finds: { employee: person }
  wordings: |
    Which department does {employee} work in?
    Find the department of {employee}
    I have a parcel for "{employee}". What department should it go to?
    where in the company does {employee} belong
    Tell me {employee}'s department.
    Do we have on record which unit employs {employee}?
- operation: count
  finds: { department: [Finance, Legal, Marketing, Support, Field sales] }
  wordings: |
    How many employees are in {department}?
    Count the staff of the {department} department
    For the budget I need the size of "{department}".
    what's the headcount in {department}
    Tell me the number of people who work for {department}.
    {department}: how many employees?
