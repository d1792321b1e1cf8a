/** What a page can be told to say by `?notice=`. An address never supplies the words itself. */
export const notices = {
  password: { good: true, text: "Your password is changed, and your other sessions have ended." },
  connected: { good: true, text: "Connected. You can now sign in with that account." },
  failed: {
    good: false,
    text: "The provider did not confirm who you are. Try again. The lab's log has the cause.",
  },
  uninvited: {
    good: false,
    text: "That account is not a member's. Open your invitation link, or sign in with your password and connect it on your account page.",
  },
  spent: { good: false, text: "That invitation no longer works. Ask an admin for a new one." },
  nameless: {
    good: false,
    text: "The provider gave no email address. Create your account with a password instead.",
  },
  exists: {
    good: false,
    text: "That email address already has an account. Sign in with its password, and connect the provider on your account page.",
  },
  taken: { good: false, text: "That account is already connected to another member." },
};
export type Notice = keyof typeof notices;
