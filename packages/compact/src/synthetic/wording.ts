// The words of synthetic episodes. A language model wrote them, for no site in particular. They are
// training data: nothing reads them when an agent decides. A slash parts words of one meaning.

const listOf = (text: string): string[] => text.split(",").map((entry) => entry.trim());

export const nouns =
  listOf(`account/profile, address, album, alert/notification, archive, article/post,
  attachment, backup, basket/cart, bill/receipt, blog, bookmark/favourite, booking/reservation, branch,
  budget, calendar/schedule, campaign, career/job, category, certificate, channel, chart/graph, client/customer,
  comment/remark, contract/agreement, coupon/voucher, course/class, dashboard/overview, device, document/file,
  domain, donation, event, expense/cost, feature, feedback/review, folder/directory, forum/community, gallery,
  gift, group, guide/handbook, history, holiday/vacation, inventory/stock, issue/problem, journal, key, lesson,
  licence, map, meeting/appointment, message/mail, movie/film, network, news, offer/deal, order/purchase,
  partner, payment, permission, photo/picture, playlist, policy, project, question, recipe, refund, report,
  request, role, room, rule, sale, security, server, service, settings/preferences, shop/store, song/track,
  staff/employee, statistics/analytics, storage, story, supplier/vendor, support/help, survey/poll, tag, task,
  template, theme, ticket, trip/journey, vehicle/car, video, wallet, warehouse, apple, cheese, coffee, garlic,
  lemon, rice, cotton, leather, oak, silver, piano, tennis, chess, garden, river, winter, Monday, Friday`);

export const adjectives =
  listOf(`active, advanced, annual/yearly, basic, blue, closed, daily, dark, early,
  express/fast, extra, final, green, heavy, hidden, high, large/big, late, local, low, main, medium, monthly, new,
  old, our, pending, personal, popular, premium, private, public, recent/latest, shared, small/little, standard,
  urgent, weekly, your, my, all, more`);

export const verbs =
  listOf(`accept/approve, add/create, archive, assign, block/ban, book/reserve, buy/purchase,
  call/phone, cancel, check, close/dismiss, compare, copy/duplicate, decline/reject, delete/remove/erase, disable,
  download, edit/change/modify, enable/activate, export, filter, flag, follow, hide, import, install, invite,
  join, leave, like, lock, manage, merge, move, mute, open, pause, pin, play, print, refresh/reload, rename,
  renew, reset, restart, restore/recover, retry, run, save, select, send, share, sort, start/begin, stop,
  sync, track, undo, unlock, update, upgrade, upload, verify, view/show/see, watch, sign out/log out/logout`);

/** The captions of buttons that send a form, and of those that stand beside them. */
export const sending =
  listOf(`submit, submit, save, save, send, apply, confirm, continue/proceed, next, OK, done,
  finish, go, update, create, add, search/find/look up, sign in/log in/login, sign up/register, subscribe, join,
  book/reserve, post, place order/order, save changes/save, get started, check out/checkout, request, calculate,
  send message/send, apply filters/filter, pay now/pay, verify, set, enrol`);
export const notSending =
  listOf(`cancel, cancel, back/go back, reset, clear, close, delete, discard, previous,
  skip, help, remove, not now, start over, undo, learn more, clear all, no thanks, show, print`);

export type ValueKind = "person" | "word" | "phrase" | "number" | "code" | "email" | "date";
export const fieldNames: Record<ValueKind, string[]> = {
  person:
    listOf(`name, full name, first name/given name, last name/surname, author, owner, recipient, contact,
    display name, manager, company/organisation, city/town, street, destination, from, to`),
  word: listOf(`username/user/login, user name/username, nickname, keyword, search/query, tag, label, colour,
    department, topic, handle, region/area, type/kind`),
  phrase:
    listOf(`title, subject, message/text, comment/note, description, reason, summary, job title, notes,
    question, address, headline`),
  number:
    listOf(`amount/sum, quantity/count, age, price/cost, phone/telephone, phone number, postcode/zip,
    year, weight, order number, guests, limit`),
  code: listOf(`password, password, new password, passcode/PIN, code, reference, access key, promo code, ID,
    serial number, token`),
  email: listOf("email/e-mail, email address/email, work email, contact email"),
  date: listOf("date, start date, end date, due date/deadline, birthday/date of birth"),
};

export const classNames =
  listOf(`btn, primary, secondary, nav, item, link, menu, form, control, field, input, row,
  col, card, panel, header, footer, main, content, list, toolbar, action, wrapper, container, active, default`);

/** Sentence frames. `{kind}` is a word for the control's role. */
export const frames = {
  press:
    listOf(`click {name}, click {name}, click on {name}, press {name}, hit {name}, tap {name}, choose {name},
    select {name}, use {name}, click the {name} {kind}, click on the {name} {kind}, press the {name} {kind},
    click the {kind} {name}, click on the {kind} {name}, use the {name} {kind}, pick the {kind} labelled {name},
    push the {kind} that says {name}, find and click the {kind} named {name}, activate {name}, {name}`),
  visit:
    listOf(`go to {name}, open {name}, open the {name}, open the {name} page, show me the {name},
    visit {name}, navigate to {name}, take me to the {name} section, follow the {name} {kind}, view {name},
    switch to {name}, switch to the {name} {kind}, bring up {name}, read the {name}, look at my {name}`),
  perform:
    listOf(`{verb} the {noun}, {verb} this {noun}, {verb} my {noun}, {verb} it, {verb} {noun},
    {verb} a {noun}, {verb} the {noun} now`),
  byKind: listOf("click the {kind}, click on the {kind}, press the {kind}, select the {kind}"),
  type: listOf(`enter {value} in the {name} field, type {value} into {name}, type {value} in the {name} box,
    set {name} to {value}, set the {name} to {value}, change the {name} to {value}, fill in {name} with {value},
    fill the {name} field with {value}, put {value} in {name}, use {value} as the {name}, enter the {name} {value},
    enter {value} as {name}, write {value} under {name}, for {name} enter {value}, make the {name} {value},
    the {name} is {value}, update {name} to {value}, give {value} for the {name}, in the {name} field type {value}`),
  typeAnywhere:
    listOf(`enter {value}, type {value}, type in {value}, write {value} in the box, fill in {value},
    put {value} into the field, enter {value} in the text box, search for {value}, look up {value}`),
  pair: listOf(`{name} {value}, {name} {value}, the {name} {value}, the {name} {value}, {name}: {value},
    {value} as the {name}, {value} as {name}, {value} for {name}, {value} in {name}, {name} set to {value},
    a {name} of {value}`),
  beforePairs: listOf(
    "enter, use, fill in, type, set, fill out the form with, provide, put in, give",
  ),
  preposition: listOf("with, with, using, for, as, to, under"),
  choose:
    listOf(`select {value}, choose {value}, pick {value}, select {value} from the list, go with {value},
    choose {value} in the dropdown, pick the {value} option, choose the {value} {noun}, switch to {value},
    select {value} as the {name}, set the {name} to {value}, pick {value} for {name}, change {name} to {value},
    under {name} choose {value}, select the {name} {value}`),
  tick: listOf(`check {name}, tick {name}, select {name}, choose {name}, enable {name}, turn on {name}, mark {name},
    tick the {name} box, check the {name} checkbox, switch on {name}, add {name}, pick {name}, agree to {name}`),
  untick: listOf("uncheck {name}, untick {name}, turn off {name}, disable {name}, deselect {name}"),
  send: listOf(
    "submit, submit the form, send it, send the form, confirm, save, save it, press submit, finish",
  ),
  enter: ["press Enter", "hit return", ""],
  inRow:
    listOf(`{verb} {key}, {verb} {key}, {verb} the {key} {noun}, {verb} the {noun} {key}, {verb} {noun} {key},
    {verb} the {noun} from {key}, {verb} the {noun} of {key}, {verb} the {noun} called {key}, {verb} {key}'s {noun},
    find {key} and click {name}, click {name} next to {key}, press {name} in the row of {key},
    click the {name} {kind} for {key}, for the {noun} {key} click on the {name} {kind},
    look for the {noun} by {key} and press the {name} {kind}, locate {key} and {verb} it`),
  openRow:
    listOf(`open {key}, open the {noun} {key}, find the {noun} from {key}, go to {key}'s {noun},
    select the {key} {noun}, find {key} in the list`),
  opening: listOf(
    "please, can you, I want to, I would like to, now, I need you to, on this page, just",
  ),
  closing: listOf("please, for me, below, on this page, when done, now"),
  notice:
    listOf(`Done, Saved., Thanks!, Your changes were saved., Success, {said}, Results for {said},
    {said} was updated., We have got your request: {said}`),
};

export const joints = [" and ", " and ", ", then ", " and then ", ". Then ", ". ", ", ", ", and "];

/** What people call a control of each role. */
export const kinds: Record<string, string[]> = {
  button: ["button"],
  link: ["link"],
  tab: ["tab"],
  menuitem: ["item", "menu item", "entry"],
  option: ["option", "item"],
  image: ["icon", "button"],
  text: ["link", "item", "text", "word"],
  textbox: ["textbox", "text field", "input", "field"],
  checkbox: ["checkbox"],
  radio: ["radio button", "option"],
};
