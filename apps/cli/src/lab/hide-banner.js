// Next prints a banner before the web app can turn the console into lines of JSON.
console.log = () => undefined;
