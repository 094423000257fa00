// Greys out each regular who is at the table. They keep their place, so that no tap lands on another.

const folded = (name) => name.normalize("NFKC").toLowerCase().trim();

function markRegulars() {
  const seated = [...document.querySelectorAll(".seats .name bdi")].map((each) => folded(each.textContent));
  for (const each of document.querySelectorAll(".regulars [data-names]")) {
    each.disabled = JSON.parse(each.dataset.names).some((name) => seated.includes(folded(name)));
  }
}

new MutationObserver(markRegulars).observe(document.querySelector(".seating"), { subtree: true, childList: true, characterData: true });
markRegulars();
