/** Makes the shadow roots that scripts attach open: a person sees and works a closed one too. */
export function openShadowRoots(): void {
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    try {
      return attachShadow.call(this, { ...options, mode: "open" });
    } catch {
      // A root that the markup declared is only taken over in its own mode. Other errors recur.
      return attachShadow.call(this, options);
    }
  };
}
