# What the corpus's slots are filled with, by kind. All of it is model-written.
# A value joins one item of each list. In an item, # is a digit, ^ a capital and ? a small letter.
# `kind/form` is another form of a kind.
first:
  - &first [
      Abel,
      Beatriz,
      Chidi,
      Dagny,
      Emeka,
      Fenna,
      Goran,
      Hye-jin,
      Ingo,
      Jasmine,
      Kofi,
      Lucia,
      Mateo,
      Noor,
      Olga,
      Pavel,
      Rosa,
      Sven,
      Tomas,
      Ulla,
      Vikram,
      Will,
      Ximena,
      Yara,
      Zoltan,
      Mark,
      Grace,
      June,
      Hunter,
      Renée,
    ]
person:
  - *first
  - [" "]
  - &last [
      Abara,
      Bell,
      Castillo,
      Dunn,
      Eriksen,
      Fontaine,
      Green,
      Haddad,
      Ivanov,
      Jones,
      King,
      Lindqvist,
      Mbeki,
      Nair,
      O'Neill,
      Park,
      Quist,
      Romero,
      Stone,
      Tanaka,
      van Dijk,
      Walker,
      Young,
      Zielinski,
      Müller,
      Smith-Reyes,
      Cook,
      Long,
    ]
handle:
  - [abel, bea, chidi, dagny, goran, kofi, lucia, mark, noor, olga, sven, will, yara, "????"]
  - ["", "", "", "##", .bell, .dunn, _k, .park, "#"]
email:
  - [abel, bea.dunn, info, k.park, lucia_r, noor.nair, sales, team, "?????##", "????.?????"]
  - ["@"]
  - [example.com, example.org, mail.example, corp.example.net]
company:
  - [
      Acorn,
      Blue Ridge,
      Cobalt,
      Delta,
      Evergreen,
      Foxglove,
      Granite,
      Harbor,
      Ironwood,
      Juniper,
      Kite,
      Lumen,
      North Star,
      Orbit,
      Pike and Sons,
      "^?????",
    ]
  - [
      "",
      " Labs",
      " Logistics",
      " Ltd",
      " Partners",
      " Foods",
      " Media",
      " GmbH",
      " & Co",
      " Systems",
    ]
place:
  - [
      Athens,
      Bergen,
      Cape Town,
      Dublin,
      East Wing,
      Faro,
      Graz,
      Hanoi,
      Izmir,
      Jaipur,
      Kingston,
      La Paz,
      Main Hall,
      New Haven,
      Oslo,
      Perth,
      Quito,
      Rio de Janeiro,
      Room 4,
      Seville,
      The Hague,
      Utrecht,
    ]
street:
  - ["# ", "## ", "### "]
  - [Baker, Church, Elm, High, Lake View, Market, Old Forge, Station]
  - [" Street", " Road", " Lane", " Avenue"]
group:
  - [
      Accounts,
      Announcements,
      Beta testers,
      Board papers,
      Early birds,
      Events,
      First aiders,
      General,
      Help and advice,
      Holiday plans,
      Ideas,
      News,
      Off topic,
      Old projects,
      Press,
      Quality Assurance,
      Receipts,
      Research,
      Safety committee,
      Travel,
      Volunteers,
      Weekend crew,
      Year 2,
    ]
heading:
  - [
      A Short History of Salt,
      Annual Report,
      Autumn Fair,
      Basic Statistics,
      Birds of the Coast,
      Budget review,
      Coffee with the board,
      Contact us,
      Design for Beginners,
      End of year party,
      Frequently asked questions,
      Getting started,
      Harbour at Dusk,
      How we work,
      Introduction to Logic,
      Kick-off,
      Lunch and Learn,
      Maps and Legends,
      Meet the team,
      Night Train,
      Office move,
      Opening hours,
      Our story,
      Planning day,
      Privacy,
      Q3 targets,
      Renewal 2027,
      Roadmap,
      Safety briefing,
      Spring campaign,
      Summer in the City,
      Team offsite,
      Terms of use,
      The Glass Garden,
      The Long Way Home,
      Tips for new parents,
      Under the Ice,
      Visiting with children,
      Website relaunch,
      Weekly sync,
      What to bring,
      Where the River Ends,
      Winter timetable,
      Working from home,
    ]
  - ["", "", "", "", "", "", " 2026", " II", " Workshop", " notes"]
product:
  - [
      "",
      "",
      "Brass ",
      "Compact ",
      "Deluxe ",
      "Grey ",
      "Heavy Duty ",
      "Mini ",
      "Outdoor ",
      "Steel ",
      "Wireless ",
      "Wool ",
    ]
  - [
      Adapter,
      Blanket,
      Cable,
      Drill,
      Funnel,
      Gloves,
      Helmet,
      Kettle,
      Ladder,
      Monitor,
      Padlock,
      Router,
      Scale,
      Toolbox,
      Washers,
      desk lamp,
      paper towels,
    ]
sentence:
  - [
      All good on my side,
      App crashes when I open the settings,
      Arriving after midnight,
      Bring your own laptop,
      Call back after lunch,
      Can we get a dark mode,
      Cannot log in with a long password,
      Change the logo on the home page,
      Check the figures with finance,
      Customer wants a refund,
      Delete the old backups,
      Doors open at 7,
      Export is missing the last row,
      Fix the broken link in the footer,
      Happy to help with this,
      I could not reproduce it,
      It works again after a restart,
      Looks fine to me,
      Move the sofa to the lobby,
      Needs a second opinion,
      No nuts or dairy,
      Order more coffee,
      Please use the side entrance,
      Prepare slides for the review,
      Printer on the third floor is jammed,
      Search is slow,
      See you all on Tuesday,
      Send the contract to legal,
      Thanks for the quick answer,
      The exam has moved to room 12,
      There is a typo in the welcome mail,
      This is waiting for a spare part,
      Too many people are away that week,
      Update the price list,
      Upload fails for large files,
      We are closed on public holidays,
      We will look into it tomorrow,
      Write tests for the importer,
      Wrong total in the basket,
      A guided walk through the old town,
      Everything you need to know before you come,
      Free for members and their families,
      "Sorry for the delay, we are on it",
      "Good idea, but not this year",
      Add a button to cancel an order,
      Timeout in the nightly job,
      Should be ready by the end of the week,
      Tested on two phones and a tablet,
    ]
phrase:
  - [
      account manager,
      build server,
      chief engineer,
      copper pipe,
      data export,
      fresh every day,
      head of research,
      junior analyst,
      made to last,
      mobile app,
      night porter,
      quality you can taste,
      red paint,
      reporting,
      spare parts,
      staging,
      team lead,
      tools for makers,
      Senior Designer,
      Office Manager,
    ]
word:
  - [
      billing,
      docs,
      feedback,
      hardware,
      landscape,
      login,
      network,
      outdoors,
      performance,
      portrait,
      refund,
      security,
      winter,
      Featured,
      Internal,
      Legacy,
      Priority,
      Review,
    ]
code:
  - ["^^-####", "^^^-###", "^######", "^^## ^^^", "^^^^##", "INV-2###", "^-##-#", "####-^^"]
number:
  - ["##", "###", "####", "1##", "#####"]
small:
  - ["2", "3", "4", "5", "8", "1#", "2#", "6#"]
price:
  - ["#.##", "1#.#0", "2##", "1##.##", "1,2#0"]
date:
  - [2026-0, 2027-0]
  - [1-1#, 3-2#, 6-0#, 9-1#]
time:
  - ["09:30", "1#:00", "14:15", 3pm, "10:45 am"]
phone:
  - ["0### ### ###", "+44 20 #### ####", "555-01##", "(0##) ### ####"]
url:
  - [https://, https://www., ""]
  - [acorn, cobalt, "??????", north-star]
  - [.example, .example.com/news, .example.org]
path:
  - [/]
  - [about, old-shop, news/2019, jobs/, "?????"]
slug:
  - [api, build, cache, db, our, spring, test, web, visit]
  - ["", -01, -eu, -main, -story, -sale-2027, "-#"]
version:
  - ["", v, "Release ", "Sprint ", milestone]
  - ["#.#", "1#", "#.#.#"]
file:
  - [budget, Contract draft, "IMG_####", logo-final, minutes_may, notes, "report-20##", Team photo]
  - [.pdf, .xlsx, .png, .txt, .docx]
sentence/task:
  - [
      Arrange,
      Buy,
      Call about,
      Check,
      Clean,
      Collect,
      Draft,
      Find,
      Finish,
      Inspect,
      Measure,
      Paint,
      Plan,
      Post,
      Repair,
      Replace,
      Return,
      Review,
      Sort out,
      Test,
      Update,
      Weigh,
    ]
  - [" the ", " the ", " a ", " new ", " our "]
  - [
      banner,
      boiler,
      brochure,
      chairs,
      contract,
      fence,
      flyers,
      gate,
      invoices,
      lamps,
      menu,
      permit,
      photos,
      roof,
      schedule,
      signs,
      tickets,
      van,
      windows,
    ]
  - [
      "",
      "",
      "",
      " again",
      " at Elm House",
      " before Friday",
      " by hand",
      " for Rosa",
      " for the open day",
      " in the cellar",
      " on time",
      " with Pavel",
    ]
sentence/remark:
  - [
      Bookings are,
      Delivery is,
      Everything was,
      It is,
      Nothing is,
      Parking is,
      Saving seems,
      The button is,
      The client was,
      The key is,
      The menu looks,
      The report is,
      This was,
      Tickets are,
      We are,
    ]
  - [" "]
  - [
      available,
      blank,
      broken,
      confirmed,
      delayed,
      fine,
      free,
      hidden,
      missing,
      not working,
      ready,
      too slow,
      unchanged,
      wrong,
    ]
  - [
      "",
      "",
      " after the update",
      " at the weekend",
      " for now",
      " from 9 to 5",
      " in the app",
      " on small screens",
      " since March",
      " until further notice",
      " when it rains",
    ]
heading/title:
  - [
      Ancient,
      Bright,
      City,
      Coastal,
      Early,
      Family,
      Golden,
      Hidden,
      Late,
      Modern,
      Northern,
      Open,
      Quiet,
      Royal,
      Secret,
      Silver,
      Spring,
      Young,
    ]
  - [" "]
  - [
      Bridges,
      Clocks,
      Evening,
      Festival,
      Gardens,
      Harbour,
      Journeys,
      Kitchens,
      Letters,
      Market,
      Music,
      Portraits,
      Rivers,
      School,
      Stories,
      Voices,
    ]
  - ["", "", "", "", " Guide", " Launch", " of the North", " Tour"]
heading/topic:
  - [
      Annual,
      Booking,
      Choosing,
      Emergency,
      Expense,
      Handling,
      Holiday,
      Lost,
      Monthly,
      Packing,
      Renewing,
      Reporting,
      Shared,
      Using,
      Visitor,
      Weekly,
    ]
  - [" "]
  - [
      a locker,
      accidents,
      checklist,
      contacts,
      deliveries,
      forms,
      keys,
      meetings,
      passwords,
      property,
      rooms,
      rules,
      the printer,
      tools,
      travel,
    ]
