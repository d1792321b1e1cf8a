# What may stand around a request, which is the *. All are model-written.
# These leave it as it is.
same:
  - Could you *?
  - Can you please *?
  - Would you * for me?
  - Will you *?
  - Is there any chance that you could *?
  - Do you have a moment to *?
  - Why don't you *?
  - I'd like you to *.
  - We need to *.
  - Don't forget to *.
  - Go ahead and *.
  - I can't log in right now, so please *.
  - It's not urgent, but *.
  - When you have time, *.
  - "*, and don't change anything else."
  - "*, but leave the rest alone."
  - "*. Do not touch the others."
  - "*. Nothing else should change."
  - "*, without removing anything else."
  - "*, but don't delete the other ones."
  - "*, will you?"
  - "*. Thanks a lot!"
# These say not to do it, or not yet.
refrain:
  - Don't *
  - don't *
  - Do not *.
  - Please don't *.
  - Please do not *
  - Never *
  - You must not *.
  - You shouldn't *.
  - There is no need to *.
  - Be careful not to *.
  - Make sure that you don't *.
  - We decided not to *.
  - I don't want you to *.
  - On second thought, do not *.
  - Nobody may *.
  - I looked again, so never *.
  - I said not to *.
  - Under no circumstances *.
  - Let's not *.
  - "* if nobody objects"
  - "*, but only if it is unused"
  - "* unless it is still needed"
# These ask about it.
ask/whether:
  - Did you *?
  - Did anyone *?
  - Why did you *?
  - When did we *?
  - Should I *?
  - Do we have to *?
  - How do I *?
  - Who is allowed to *?
  - Is it safe to *?
  - What happens if I *?
