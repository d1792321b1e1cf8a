import flatpickr from "flatpickr";
import IMask from "imask";
import Inputmask from "inputmask";
import jQuery from "jquery";
import Quill from "quill";
import { createElement as h, useState } from "react";
import { createRoot } from "react-dom/client";
import OtpInput from "react-otp-input";
import Select from "react-select";
import { ToastContainer, toast } from "react-toastify";
import { List } from "react-window";
import "flatpickr/dist/flatpickr.css";
import "quill/dist/quill.core.css";

// Widgets of published libraries, each as its own manual sets it up. A test's page shows one.

const add = (tag, properties) =>
  document.body.appendChild(Object.assign(document.createElement(tag), properties));
const field = (value = "") => add("input", { title: "Field", value });
const render = (element) => createRoot(add("div")).render(element);

function Code() {
  const [value, onChange] = useState("");
  const renderInput = (properties) => h("input", properties);
  return [h(OtpInput, { value, onChange, numInputs: 6, renderInput }), h("p", {}, `Code ${value}`)];
}

window.widgets = {
  inputmask: () => Inputmask("(999) 999-9999").mask(field()),
  imask: () => IMask(field("9990001122"), { mask: "+{44} 000 000-00-00", lazy: false }),
  code: () => render(h(Code)),
  select: () =>
    render(
      h(Select, {
        "aria-label": "Field",
        options: ["Alder", "Birch", "Beech"].map((label) => ({ label, value: label })),
        onChange: ({ value }) => say(`Chose ${value}`),
      }),
    ),
  date: () => flatpickr(field("2031-03-04"), { allowInput: true, onClose: (_, text) => say(text) }),
  editor() {
    const editor = new Quill(add("div", { innerHTML: "<p>Old</p><p>draft</p>" }));
    add("button", { textContent: "Post", onclick: () => say(JSON.stringify(editor.getText())) });
  },
  toast() {
    render(h(ToastContainer, { autoClose: 3_000, pauseOnFocusLoss: false }));
    add("button", { textContent: "Save", onclick: () => toast("Saved it") });
  },
  fading() {
    window.jQuery = jQuery;
    const fade = () => jQuery("<p>Saved it</p>").appendTo("body").hide().fadeIn().fadeOut(3_000);
    add("button", { textContent: "Save", onclick: fade });
  },
  list: () =>
    render(
      h(List, {
        rowComponent: ({ index, style }) => h("div", { style }, `Row ${index}`),
        rowCount: 500,
        rowHeight: 30,
        rowProps: {},
        overscanCount: 0,
        style: { height: 150 },
      }),
    ),
};
