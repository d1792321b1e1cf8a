title: Trac
install: { pip: requirements.txt }
seed: python seed.py
start: waitress-serve --listen=127.0.0.1:$PORT wsgi:application
restore: { sqlite: db/trac.db }
cookies: { trac_auth: tandem-session }
state:
  sqlite: db/trac.db
  collections:
    tickets: >
      select id, summary, type, priority, component, status, reporter,
        replace(description, char(13), '') as description,
        ifnull(owner, '') as owner, ifnull(resolution, '') as resolution,
        ifnull(milestone, '') as milestone, ifnull(version, '') as version,
        ifnull(keywords, '') as keywords, ifnull(cc, '') as cc
      from ticket
    comments: >
      select ticket || '.' || oldvalue as id, ticket, author, newvalue as text
      from ticket_change where field = 'comment' and newvalue != ''
    milestones: >
      select rowid as id, name, date(nullif(due, 0) / 1000000, 'unixepoch') as due,
        ifnull(completed, 0) != 0 as "completed [bool]", ifnull(description, '') as description
      from milestone
    pages: >
      select name as id, max(version) as version, replace(text, char(13), '') as text,
        ifnull(readonly, 0) as "readOnly [bool]"
      from wiki group by name
    reports: select id, title, query, description from report
    profile: >
      select name as id, value from session_attribute
      where authenticated and name in ('name', 'email', 'tz')
