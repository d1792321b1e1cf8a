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
  Add a new document titled _ with the content _
  Add an entry named _ that reads _
  Add a memo with the heading _ and the body _
  New task: _
  New entry called _, in _, marked _
  Open a new case for _: _
  Raise an issue titled _ in _
  Log a fault called _ with the severity _
  Register _ as a new user, _
  I need a new article. Heading: _. Text: _.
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
  Copy the account _ to _
  Duplicate the customer _ as _
  Copy the record _ under the name _
  Make another _ named _
  Copy _
  Reproduce the list _ as _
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
  Obliterate _
  Make sure there's no trace of _ left
  _ is rubbish. Ditch it.
  Shred the document _
  Cut _ from the database
  Delete the account _
  Delete the document _
  Delete the item _ completely
  Remove the entry _ for good
  Remove the task _. Archiving is not enough.
  Don't just hide _, delete it
  _ is not needed, please delete it
  _ is not a real client. Erase the record.
  Take the project _ off the board permanently
  _ holds confidential details, so destroy it
  We can't keep _. Remove the whole record.
delete/all: |
  Delete everything labelled _
  Remove all items of _
  Clear away each of the drafts by _
  Delete all records of the type _
  Delete every entry in _
  Delete each post by _
  Remove all documents that carry the label _
  Remove every item filed in _
  Erase whatever has the status _
  Get rid of all the _ entries
  Bulk delete the rows marked _
  Everything from _ can be deleted
  Empty the folder _
  Purge any message that mentions _
  Wipe out the whole lot of _ cards
  All notes about _ should go
set: |
  Change the colour of _ to _
  Update _ so that its category is _
  _ should have the type _
  Edit _ and set the priority to _
  Modify the weight of _ to _
  The code on _ is wrong, it ought to be _
  Put _ in as the contact number of _
  Let _ cost _
  _ has a new email, _
  Raise the limit of _ to _
  Reduce _ to _
  Fix the postcode of _. It's _
  Switch _ from its current plan to _
  Reclassify _ as _
  _ is based in _ now
  Alter _ so it shows _ as its version
  Fill in _ as the region of _
  Downgrade _ to _
set/assign: |
  The owner of _ is now _
  Give _ to _
  Reassign _ to _
  _ now belongs to _
  Assign _ to _
  Assign the task _ to _
  Let _ own _
  _ owns _ from today
  Set the owner of the project _ to _
  _ is to be the new owner of _
  Change the assignee on _ to _
  Make _ responsible for the account _
  Delegate _ to _
  _ picks up _ from here
  Transfer ownership of _ to _
  Allocate the case _ to _
  Put _ on _'s plate
  _ will handle _
  Turn _ over to _
  Can _ have the job _?
  Appoint _ as the lead of _
  The task _ is for _ to do
set/move: |
  Move _ into _
  Retarget _ to _
  Move _ to _
  Move the item _ to the section _
  Shift _ into the category _
  File _ under _ instead
  _ belongs in the folder _
  Relocate _ to _
  Transfer _ from its group to _
  Drag _ over to the column _
  Put the task _ in the sprint _
  _ is slated for the phase _ now
  Move everything in _ to _
  Take the entries of _ across to _
set/schedule: |
  Amend the date for _ to _
  Reschedule _ for _
  Postpone _ to _
  Set the deadline of _ to _
  _ is due on _ now
  Let _ run until _
  Bring the start of _ forward to _
  Change the end date of _ to _
  _ expires on _
  Renew _ through _
  Delay _ until _
set/rewrite: |
  Overwrite the body of _ with _
  Replace the contents of _ by _
  The text of _ should be just _
  Replace the body of _ with _
  Replace everything in the document _ with _
  Rewrite _ to read _
  Rewrite the article _ as follows: _
  The note _ should now read _
  _ must say _ and nothing else
  Make the content of _ _
  Change the text of the post _ to _
  Change what _ says to _
  Overwrite the document _ with the words _
  Empty _ and write _ in it
  Discard the present wording of _, and use _
  Edit the article _ to contain only _
  The new content for _ is _
  Update the description of _ so it reads _
  Substitute _ for the current text of _
  _ is outdated. Its text should be _
  I want the entry _ to just state _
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
  Rename the document _ to _
  Rename the project _ to _
  The folder _ is named _ from today
  The article _ ought to be titled _
  Change the name of the list _ to _
  Change the title of the task _ to _
  Give the report _ the new title _, and keep its text
  Assign the name _ to what is now _
  Make _ the title of _
  Turn the name _ into _
  _ will go by _
  Correct the name of _ to _
append: |
  Append _ to _
  Append the line _ to the text of _
  Add _ at the end of _
  Add to the description of _ the words _
  Extend the text of _ with _
  After the existing content of _, write _
  Keep what _ says and add _
  Put a further line into _, reading _
  Continue _ with the sentence _
  At the foot of _, include _
  _ is missing a sentence. Add _ to what is there.
  Supplement the notes of _ with _, without overwriting them
  Append _ to the document _
  Append the words _ to the body of _
  Put _ at the bottom of _
  Write _ as the last paragraph of _
  End the text of _ with _
  The article _ should finish with the sentence _
  Add a closing line to _: _
  Insert _ after the rest of _
  Below the present text of _, add _
  Add _ to what _ already says
  _ is incomplete. Follow it with _
append/comment: |
  Comment _ on _
  Leave a remark on _: _
  Add a comment to _ that says _
  Reply _ to _
  Annotate _ with _
  Post a follow-up on _ saying _
  Tell everyone following _ in a comment that _
  Mention on _ that _
  Comment on the task _: _
  Comment on _ that _
  Write a comment under _: _
  Leave a message on the case _ that reads _
  Drop a note on _: _
  Add a note to the order _, saying _
  Respond to _ with _
  Answer the thread _ by saying _
  Post a reply to _: _
  Say _ in the discussion of _
  Chime in on _ with _
  Note on _ that _
  Give _ an update: _
  Log the remark _ against _
link: |
  Add _ to the group _
  Add the user _ to _
  Attach _ to _
  Subscribe _ to _
  Copy _ in on _
  Let _ join _
  Grant _ the permission _
  Include _ among the members of _
  _ should be in _ too
  Associate _ with _
  Add _ as a watcher of _
  Connect _ and _
  _ belongs to _ as well
  Enlist _ in _
  Follow _
link/tag: |
  Tag _ with _
  Tag _ as _
  Put the label _ on _
  Give _ the additional keyword _
  Mark _ with the tag _
  Tag the photo _ with _
  Tag the article _ _
  Add the tag _ to _
  Add _ to the tags of _
  Label _ as _
  Apply the label _ to the task _
  Attach the keyword _ to the document _
  Add _ as a keyword on _
  Include _ in the keyword list of _
  _ should carry the label _
  _ is missing the tag _
  Flag _ with _
  Give the post _ the hashtag _
  Index _ under the term _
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
  Take _ off the _ tariff
  Take _ off the _ list
  Take the customer _ off _
  Get _ out of the _ programme
  Remove _ from the _ scheme
  Take _ away from _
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
  Activate the user _
  Activate the subscription of _
  Reactivate _
  Reactivate the customer _
  Re-enable _
  Undelete _
  Undelete the record _
  Recover the deleted file _
  Reinstate _
  Unlock the account _
  Unsuspend _
  Unmute _
  Mark _ as active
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
  Deactivate the account _
  Set the member _ to not enabled
  Mark the product _ as not available
  _ should not be active
  Suspend _, but do not delete the account
  Disable _. Don't remove it, though.
  Pause the plan _ without deleting it
  Take _ offline, but don't erase anything
  Don't delete _, just deactivate it
  Rather than removing _, switch it off
  Block the code _, and do not throw it away
  _ has resigned, so deactivate the login
  Untick the Enabled box of _
  Stop _ from being used
  Withdraw _ from sale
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
  Call _
  Phone the customer _
  Email the user _
  Say hello to _
  Congratulate _
  Speak with _
  Apologise to _
  Invoice _
  Refund _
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
  Let me know the date of _
  What have we got down as the country of _?
  Report the balance of _
  I wonder what priority _ has
  See what colour _ is, and tell me
  Get the code of _ for me
  Where does _ live?
  Where does _ work?
  Where is _ from?
  Which town is _ in?
  I need to know where _ is based
  I'd like to know who runs _
  Who is in charge of _?
  Who is the task _ assigned to?
  Tell me who looks after _
  Check the balance of _
  Could you tell me what _ costs?
  Find the contact for _ and give me their number
ask/whether: |
  Is _ active?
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
  Is the customer _ inactive?
  Is the user _ suspended?
  Is the page _ published?
  Is the order _ cancelled?
  Is the task _ done?
  is _ enabled
  Is _ in the group _?
  Is _ on the _ tariff?
  Is the price of _ _?
  Is the owner of _ still _?
  Is _ tagged _?
  Is _ set to _?
  Is _ called _ now?
  Are the orders of _ shipped?
  Are _ and _ linked?
  Was the account _ deleted?
  Was _ moved to _?
  Was the file _ renamed to _?
  Were the notes of _ erased?
  Has the user _ been deactivated?
  Has _ been added to _?
  Has the status of _ changed to _?
  Have we closed _?
  Does _ work in _?
  Does _ belong to _?
  Does _ cost _?
  Does the record _ still exist?
  Did _ move to _?
  Who assigned _ to _?
  Who set the limit of _ to _?
  When was _ disabled?
  Tell me whether _ is locked
  Find out if _ was removed
  I wonder whether _ has been closed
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
  Increase _ by _
  Increase the salary of _ by _
  Increase _'s allowance by _
  Raise the rent of _ by _
  Raise _'s rate by _ percent
  Lower the price of _ by _
  Lower _'s limit by _
  Decrease the capacity of _ by _
  Reduce the quantity of _ in _ by _
  Drop the cost of _ by _
  Add _ to the stock of _
  Add another _ to the amount on _
  Add _ on top of the price of _
  Take _ off the price of _
  Deduct _ from the credit of _
  The price of _ goes up by _
  The weight of _ went down by _
  _ should cost _ more
  _ should be _ cheaper
  _ needs _ fewer seats
  Extend _ by _ days
  Bring _ forward by _ weeks
  Top up the account _ by _
  Triple the quota of _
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
  _ must not be deleted
  The account _ should not be removed
  The order _ is not to be cancelled
  _ must never be closed
  The user _ shouldn't be deactivated
  The name of _ must not be changed to _
  _ is not to be moved to _
  Keep the record _, whatever happens
  Avoid deleting _
  Stop deleting _
  Move everyone but _ to _
  Put all except _ in _
  Disable everybody besides _
  Tag everything that is not _ with _
  The record _ must not be deleted
  The customer _ must not be removed
  The file _ may not be erased
  The page _ should never be published
  The price of _ should not be changed to _
  Under no circumstances delete _
  No matter what, never remove the user _
  Remember never to close _
  It's important that you don't delete _
  I asked you not to remove _
  We agreed not to archive _
  _ is still in use, so don't delete it
  _ has paid after all. Do not suspend them.
  There's no reason to cancel _
