# More requests for each operation, of no app in particular. _ is a value. All are model-written.
create: |
  Add a new supplier called _
  Set up a workspace named _
  I want a new playlist, _
  Please make an entry for _ with _
  Insert a row for _
  Put together a fresh document titled _
  We've taken on _, so they need a profile
  Begin a new report and name it _
  File a bug about _
  Submit a new request for _ at _
  _ doesn't exist yet. Can you create it?
  There should be a category _
  Draft a note _ containing _
  Compose an article _ that says _
  Enter _ into the system at _
  Can we have a new label called _?
  Establish the project _
  Introduce a new product, _, priced at _
  _ is new, so register it under _
  Write up a new item: _
  Save a new contact with the name _ and number _
  Open an account for _
  _ has just joined. Add them with the address _
  Build a list by the name of _
  Report a new problem, summary _
  We need one more component, _
  List _ for sale at _
  Record a new expense of _ for _
  Start a new page called _ and write _ in it
  Book in a new job for _
copy: |
  Copy _ to _
  Duplicate _ with the name _
  Duplicate the form _
  Clone _ under the title _
  Clone the project _, naming it _
  Make a duplicate of _ titled _
  I'd like an identical record to _, called _
  Save _ as a new document _, keeping the old one
  Fork _ into _
  Use _ as the starting point for _
  Take _ as a pattern and make _ from it
  Replicate the settings of _ in a new one named _
  We need a second _, just the same, under the name _
  Make a backup copy of _
  _ should exist twice. Name the other one _
  Create a clone of _
  Mirror _ as _
  Spin off a copy of _ and title it _
  Copy the entry _, and give the copy the title _
  The new _ is to be a replica of _
  Derive _ from _, with everything the same, and don't touch the original
  Could you make another one like _ and call it _?
delete: |
  Delete _
  Remove the record _
  _ can be deleted
  Throw _ away
  Eradicate the account _
  We don't need _ any more
  _ is no longer needed, so remove it
  Drop the table _
  Take _ out of the system
  Permanently get rid of _
  _ has left, erase their entry
  _ must be gone by tonight
  Wipe the profile of _
  Purge all data on _
  Trash the note _
  Dump _
  Lose the entry for _, we made it by mistake
  _ should not exist
  Forget about _ completely and delete it
  Could you cull _ from the list of products?
  Delete everything labelled _
  Remove all items of _
  Clear away each of the drafts by _
  Obliterate _
  Make sure there's no trace of _ left
  _ is rubbish. Ditch it.
  Shred the document _
  Cut _ from the database
set: |
  Change the colour of _ to _
  Update _ so that its category is _
  The owner of _ is now _
  _ should have the type _
  Edit _ and set the priority to _
  Modify the weight of _ to _
  The code on _ is wrong, it ought to be _
  Amend the date for _ to _
  Put _ in as the contact number of _
  Let _ cost _
  Give _ to _
  Reassign _ to _
  _ has a new email, _
  Raise the limit of _ to _
  Reduce _ to _
  Fix the postcode of _. It's _
  Overwrite the body of _ with _
  Replace the contents of _ by _
  Switch _ from its current plan to _
  Reclassify _ as _
  _ is based in _ now
  Move _ into _
  Retarget _ to _
  Alter _ so it shows _ as its version
  Fill in _ as the region of _
  _ now belongs to _
  Downgrade _ to _
  The text of _ should be just _
rename: |
  Rename _ to _
  Rename the group _ as _
  _ is to be called _
  Give _ the name _
  Give _ a different title, _, and change nothing else
  Change what _ is called to _
  The new name for _ is _
  Let's call _ _ from now on
  Edit the name of _ to read _
  _ has changed its name to _
  Retitle the document _ to _
  Replace the heading _ by _
  _ is misspelt. Its name should be _
  I want _ to be known as _
  Update the title of _ to _
  Swap the name _ for _
  _ sounds better than _, so use that name
  Relabel _ as _
  Instead of _, the list should be named _
  Rechristen _ _
append: |
  Append _ to _
  Append the line _ to the text of _
  Add _ at the end of _
  Add to the description of _ the words _
  Extend the text of _ with _
  After the existing content of _, write _
  Keep what _ says and add _
  Comment _ on _
  Leave a remark on _: _
  Add a comment to _ that says _
  Reply _ to _
  Put a further line into _, reading _
  Continue _ with the sentence _
  At the foot of _, include _
  Annotate _ with _
  Post a follow-up on _ saying _
  _ is missing a sentence. Add _ to what is there.
  Tell everyone following _ in a comment that _
  Mention on _ that _
  Supplement the notes of _ with _, without overwriting them
link: |
  Add _ to the group _
  Add the user _ to _
  Tag _ with _
  Tag _ as _
  Put the label _ on _
  Attach _ to _
  Subscribe _ to _
  Copy _ in on _
  Let _ join _
  Grant _ the permission _
  Include _ among the members of _
  _ should be in _ too
  Associate _ with _
  Add _ as a watcher of _
  Give _ the additional keyword _
  Connect _ and _
  _ belongs to _ as well
  Enlist _ in _
  Follow _
  Mark _ with the tag _
unlink: |
  Remove _ from _
  Take _ out of the group _
  Take _ off _
  Untag _ from _
  Remove the tag _ from _
  Detach _ from _
  Unsubscribe _ from _
  _ should no longer be in _
  Drop the label _ from _, keeping the others
  Strip _ of the permission _
  Exclude _ from _
  Delete the line _ in _
  _ has left _
  Disconnect _ and _
  Unfollow _
  Leave _ out of _
  _ mustn't carry the keyword _ any longer
  Pull _ from the list _, but keep the list
  Unassign _ from _
  Clear _ off _
  Remove the picture of _
  Remove the attachment from _
  Remove the logo from the company _
  Delete the phone number of _
  Delete the comments on _
  Delete the last note of the client _
  Clear the due date of _
  Erase the address we have for _, and keep the rest
  Wipe the description of _
  Get rid of the discount on _
  Empty the notes field of _
  Drop _'s second email
  Take the assignee off _
  Blank out the summary of _
start: |
  Activate _
  Enable the account _
  Switch _ on
  Turn _ back on
  Publish _
  Make _ active again
  Resume _
  Unblock _
  Reopen _
  Approve _
  Accept _
  Restore _
  Unarchive _
  _ can go live
  Allow _ to sign in again
  Put _ on sale
  Unhide _
  Revive _
  _ should be public
  Pin _ to the top
stop: |
  Deactivate _
  Disable the account _
  Switch _ off
  Turn off _
  Unpublish _
  Make _ inactive, but don't delete it
  Pause _
  Block _
  Suspend _
  Reject _
  Cancel _
  Archive _
  Lock _
  Hide _
  _ shouldn't be able to sign in any more
  Stop offering _
  Mute _
  Set _ to disabled
  Put _ on hold
  _ must not be used for now, though we keep it
  Take everything in _ off the shelves
  Mark _ as no longer active
complete: |
  Close _
  Resolve _ as _
  _ is done
  _ has been fixed
  Mark _ as finished
  Complete the task _
  We are through with _
  Set the status of _ to completed
  _ has been dealt with
  Mark _ as dispatched
  _ went out today
  Fulfil _
  Mark all open items of _ as done
  The work on _ is over
  Sign off _ as resolved
  Finalise _
  _ is settled
  Mark _ as read
send: |
  Send _ a message saying _
  Email _ to _
  Notify _ about _
  Text _ the code _
  Forward _ to _
  Resend the confirmation for _
  Ping _
  Dispatch the newsletter to _
  Send a password reset link to _
  Write to _ about _
  Alert _ that _
  Transfer _ euros to _
  Pay _ to _
  Mail out _
show: |
  Open _
  Go to the settings
  Show _
  Display the details of _
  Navigate to _
  View the page of _
  Take me to _
  Print _
  Export _ as a PDF
  Download _
  Search for _
  Filter the list by _
  Sort the table by _
  List everything in _
ask: |
  What is the price of _?
  Who owns _?
  Which category is _ in?
  Where is _?
  When was _ created?
  Tell me the phone number of _
  Look up the region of _
  Find out who _ belongs to
  I need the postcode of _
  Could you check what type _ has?
  What does _ say?
  Give me the email for _
  Read out the version of _
  I'm writing to _. What's their address?
  Do we know the owner of _?
  Is _ active?
  Let me know the date of _
  What have we got down as the country of _?
  Report the balance of _
  I wonder what priority _ has
  See what colour _ is, and tell me
  Get the code of _ for me
  Is _ deactivated?
  Is the account _ disabled?
  Has _ been deleted?
  Was _ published?
  Is _ closed yet?
  Did anyone rename _?
  Has _ been marked as done?
  Is _ blocked at the moment?
  Was the item _ removed?
  Is _ assigned to _?
  Does _ have the tag _?
  Check whether _ is archived
  Why was _ cancelled?
  Who deleted _?
count: |
  How many items are in _?
  Count the entries of _
  What's the number of records with _?
  How many _ orders are there?
  I need the total number of _ items
  Tell me how many belong to _
  Tally the rows where the type is _
  How many does _ have open?
  Of those in _, how many are _?
  Give me a count of everything marked _
  Find all with the status _ and tell me how many there are
  What amount of members has _?
  The number of pages under _, please
  Work out how many of _ remain
adjust: |
  Increase the price of _ by _
  Raise the limit of _ by _
  Decrease the stock of _ by _
  Lower the amount on _ by _
  Reduce _ by _ percent
  Increase the quantity on _ by _
  Add _ to the balance of _
  Subtract _ from the total of _
  Make _ dearer by _
  Give _ _ more points
  Cut the fee of _ by _
  Double the budget of _
  Halve the rate for _
  Postpone _ by _ days
  Bump the score of _ up by _
  Increment the counter of _ by _
refrain: |
  Don't delete _
  Do not remove the record _
  Never publish _
  Don't change the name of _ to _
  Do not close _
  Please don't deactivate the user _
  Don't delete the account _
  Do not add _ to _
  Leave _ as it is
  Delete everything except _
  Delete every customer except _
  Remove all items but _
  Deactivate all users other than _
  Close each ticket apart from _
  Archive all except _
  Keep only _ and delete the rest
  Mark every order except _ as done
  Undo the deletion of _
