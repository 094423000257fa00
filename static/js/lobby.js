// Greys out each regular who is at the table. They keep their place, so that no tap lands on another.

/** As `tables/names.py`. */
const folded = (name) =>
  name
    .replace(/[\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/gu, "")
    .replace(/[’‘ʼ′`´]/g, "'")
    .replace(/[‐‑‒–—−]/g, "-")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/i\u0307|ı/g, "i")
    .replace(/\s+/g, " ")
    .trim();

function markRegulars() {
  const seated = [...document.querySelectorAll(".seats .name bdi")].map((each) => folded(each.textContent));
  for (const each of document.querySelectorAll(".regulars [data-names]")) {
    each.disabled = JSON.parse(each.dataset.names).some((name) => seated.includes(folded(name)));
  }
}

new MutationObserver(markRegulars).observe(document.querySelector(".seating"), {
  subtree: true,
  childList: true,
  characterData: true,
});
markRegulars();
