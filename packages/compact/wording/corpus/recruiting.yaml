# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { team: group, recruiter: handle }
  enters: { title: phrase }
  wordings: |
    Post a vacancy for {recruiter} in the team {team} with the title {title}
    {team} is hiring. Open a vacancy called {title} and let {recruiter} handle it.
    Create the job "{title}", team "{team}", recruiter "{recruiter}".
    {recruiter} needs a new opening named {title}, it's for {team}
    Would you advertise the position {title}? {recruiter} recruits for it, on behalf of {team}.
    We got the budget for a {title} in {team}. Please list the vacancy under {recruiter}.
- operation: set/move
  finds: { candidate: person, stage: [Screening, Interview, Offer, Hired] }
  wordings: |
    Move the candidate {candidate} to the {stage} stage
    {candidate} did well and is now at {stage}. Please update the stage.
    Set the stage of "{candidate}" to "{stage}".
    advance {candidate} to {stage}
    Can you find {candidate} and put them in {stage}?
    The application of {candidate} has reached {stage}.
- operation: set/assign
  finds: { candidate: person, recruiter: handle }
  wordings: |
    Reassign the candidate {candidate} to {recruiter}
    {recruiter} will deal with {candidate} from here on.
    Make "{recruiter}" the recruiter of "{candidate}".
    pass {candidate} to {recruiter}
    I'm off next week. Could {recruiter} take over the application from {candidate}?
    The applicant named {candidate} should be {recruiter}'s.
- operation: set
  finds: { candidate: person, rating: [poor, fair, good, outstanding] }
  wordings: |
    Set the rating of the candidate {candidate} to {rating}
    The panel found {candidate} {rating}. Please change the rating.
    Give "{candidate}" the rating "{rating}".
    rate {candidate} {rating}
    Search for {candidate} and mark them as {rating}.
    Could you record a {rating} rating for the applicant {candidate}?
- operation: set
  finds: { candidate: person }
  enters: { source: company }
  wordings: |
    Record {source} as the source of the candidate {candidate}
    {candidate} came to us through {source}. Please keep track of that source.
    The source for "{candidate}" is "{source}".
    {candidate} was sourced from {source}, fill that in
    The profile of {candidate} has no source. Enter {source} there.
    Could you store {source} as the source of {candidate}?
- operation: append/comment
  finds: { candidate: person }
  enters: { feedback: sentence }
  wordings: |
    Leave feedback on {candidate}: {feedback}
    Please note on the profile of {candidate} that {feedback}
    Add the comment "{feedback}" to the candidate "{candidate}".
    comment on {candidate} with {feedback}
    I just spoke to {candidate}. Write this in their feedback: {feedback}
    Can you post a remark saying {feedback} under {candidate}?
- operation: link/tag
  finds: { candidate: person }
  enters: { skill: word }
  wordings: |
    Add the skill {skill} to the candidate {candidate}
    {candidate} also knows {skill}. Please tag them with it.
    Put "{skill}" among the skills of "{candidate}".
    {candidate} needs the skill {skill}
    Could you list {skill} as a further skill for {candidate}?
    I want to find {candidate} when I filter by {skill}, so add that skill.
- operation: start
  finds: { vacancy: number }
  wordings: |
    Reopen vacancy {vacancy}
    Our hire for #{vacancy} backed out. Open the vacancy again.
    Change the closed vacancy "{vacancy}" back to open.
    vacancy {vacancy} isn't filled after all, reopen
    Could you bring job {vacancy} back? It should not have been closed.
    We're looking again for #{vacancy}, so make it active.
- operation: stop
  finds: { candidate: person }
  wordings: |
    Reject the candidate {candidate}
    We won't go ahead with {candidate}. Turn the application down.
    Mark "{candidate}" as rejected.
    it's a no for {candidate}
    Could you decline the applicant {candidate}, but keep their file?
    {candidate} isn't a fit, so please disqualify them.
- operation: delete
  finds: { vacancy: number }
  wordings: |
    Delete vacancy {vacancy}
    #{vacancy} was posted twice. Don't just close it, remove it.
    Erase the vacancy "{vacancy}" permanently.
    kill job {vacancy}, it's spam
    Could you wipe vacancy number {vacancy} from the system?
    Vacancy {vacancy} should never have been created. Get rid of it.
- operation: ask
  finds: { candidate: person }
  wordings: |
    What stage is the candidate {candidate} at?
    Check how far {candidate} has got
    Which stage is shown for "{candidate}"?
    where are we with {candidate}
    {candidate} is asking for news. Tell me the stage of their application.
    Do you know the current stage of {candidate}?
- operation: count
  finds: { recruiter: handle }
  wordings: |
    How many [open] vacancies is the recruiter {recruiter} working on?
    Tally what {recruiter} has in the way of [open] vacancies
    What number of "[open]" vacancies does "{recruiter}" have?
    how many [open] jobs has {recruiter} got
    {recruiter} seems busy. Tell me how many of their vacancies are still [open].
    Could you count the [open] positions assigned to {recruiter}?
