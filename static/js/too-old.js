// No module, so that any browser runs it. `:has` is the newest thing that the pages need.
try {
  document.querySelector(":has(a)");
} catch (_unknownSelector) {
  document.write(
    '<p class="too-old" role="alert">This browser is too old. Companion needs iOS 15.4, Chrome 105 or Firefox 121. ' +
      "Update it, or have a friend add you as someone with no phone.</p>"
  );
}
