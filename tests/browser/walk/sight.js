// What the random walk sees of a page. It is put into every page before the app's own scripts.

(() => {
  const one = (selector, within = document) => within.querySelector(selector);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const names = (element) => (element ? all("bdi", element).map((each) => each.textContent) : []);
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const CONTROLS =
    'a[href]:not([target], [download]), a[href*="/practice"], button:enabled, summary, select, label';
  const SAYS_NOTHING_OF_THE_JOB = ["tab", "seat", "history_page", "from_panel", "first_result", "as_named"];

  let isLeaving = false;
  let controls = [];
  const taps = new Set(); // Those that await an answer.

  function listen() {
    addEventListener("beforeunload", () => (isLeaving = true));
    addEventListener("htmx:before:request", ({ detail: { ctx } }) => ctx.sourceElement.id === "poll" || taps.add(ctx));
    addEventListener("htmx:finally:request", ({ detail: { ctx } }) => taps.delete(ctx));
  }

  listen();
  new MutationObserver(listen).observe(document, { childList: true }); // Joining rewrites the page, and drops listeners.

  function request(control) {
    if (control.href) return { url: new URL(control.href), fields: [...new URL(control.href).searchParams] };
    if (!control.matches("button") || !control.form) return null;
    const url = new URL(control.getAttribute("formaction") ?? control.form.getAttribute("action"), location);
    return { url, fields: [...url.searchParams, ...new FormData(control.form, control)] };
  }

  function kindOf(control, url) {
    if (control.matches(".hide")) return "hide";
    if (control.matches(".close")) return "close";
    if (control.matches(".marks button")) return "mark";
    if (control.id === "start-typing") return control.id;
    if (url?.pathname.includes("/rounds/")) return "/rounds";
    if (control.matches("[data-practice]")) return "practice-step";
    if (control.ariaCurrent === "true") return "tab-current";
    if (control.dataset.opens) return `tab-${control.dataset.opens}`;
    if (url) return url.pathname.replace(/^\/r\/[^/]+/, "") || "room";
    if (control.matches("label")) return control.dataset.word ? "cross" : `tick-${control.control?.name}`;
    return control.matches(".card summary") ? "card" : control.localName;
  }

  function describe(control) {
    const { url, fields } = request(control) ?? { fields: [] };
    const telling = fields.filter(([name]) => !SAYS_NOTHING_OF_THE_JOB.includes(name));
    const isWayOut = control.matches(".close, .crest, [data-opens]");
    return {
      kind: kindOf(control, url),
      job: url && !isWayOut ? `${control.href ? "GET" : "POST"} ${url.pathname} ${telling.sort()}` : null,
      fields: Object.fromEntries(fields.map(([name, value]) => [name, String(value)])),
      inPanel: control.closest(".panel") !== null,
      lacksPick: control.matches("button") && control.form?.querySelector("[type=radio]:invalid") != null,
      word: control.dataset.word,
      card: control.dataset.card,
      types: control.form ? all("input, textarea", control.form).filter(isTyped).map(({ name }) => name) : [],
      options: control.options?.length,
    };
  }

  const isTyped = (field) => ["text", "textarea", "number"].includes(field.type);
  const isTappable = (control) =>
    isShown(control) && (!control.matches("label") || ["checkbox", "radio"].includes(control.control?.type));

  function isInSight(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint((left + right) / 2, Math.min(top + 8, (top + bottom) / 2)));
  }

  function namedDeal() {
    const ticked = all(".panel [name=list]:checked");
    if (ticked.length) {
      const { game, count, pool } = ticked[0].form.elements;
      const titles = ticked.map((input) => names(input.parentNode)[0]);
      return { game: game.value, titles, atMost: Number((count ?? pool).value) || null };
    }
    const next = one("[data-next]");
    if (!next) return null;
    const ownText = [...next.childNodes].map((node) => node.data ?? "").join(" ");
    return { game: next.dataset.next, titles: names(next).slice(1), exactly: Number(ownText.match(/\d+/)) || null };
  }

  function snapshot() {
    document.getAnimations().forEach((each) => each.finish());
    controls = all(CONTROLS).filter(isTappable);
    const prompt = all("[data-prompt] .waiting > *").find(isShown) ?? null; // Its first line.
    return {
      address: location.href,
      isRoom: document.body.matches(".room"),
      version: Number(one("#version")?.dataset.version) || null,
      controls: controls.map(describe),
      cards: all(".screen:not(.practice) :is([data-secret], [data-spy])").map((face) => ({
        owner: names(one("summary", face.closest(".card")))[0],
        secret: face.dataset.secret ?? null,
        inLook: face.closest(".look") !== null,
      })),
      look: one(".look") !== null,
      lessons: all(".lesson").filter(isShown).map((lesson) => new URL(lesson.action).pathname.split("/").pop()),
      practice: document.body.matches(".practice") && { hasResult: one("[data-result]") !== null },
      marksOf: one("[data-marks-of]")?.dataset.marksOf ?? null,
      crossed: all("[data-word] :checked").map((box) => box.parentNode.dataset.word),
      canMarkOutsideLook: all(".stage [data-word] input, .stage .marks").length > 0,
      marked: all("[data-card][data-mark]").map(({ dataset }) => dataset.card),
      marksShowAtRest: one("body:not(.peeking) .stage .discreet [data-card][data-mark]") !== null,
      story: Number(location.pathname.match(/\/rounds\/(\d+)$/)?.[1]) || null,
      results: all("[data-result]").map(({ dataset }) => Number(dataset.result)),
      error: one("#notice [data-error]")?.dataset.error ?? null,
      promptInSight: prompt !== null && prompt.textContent.trim() !== "" && isInSight(prompt),
      awaited: names(one("[data-prompt] h2")),
      next: one("[data-next]")?.dataset.next ?? null,
      namedDeal: namedDeal(),
      lastLine: names(one("#chat p:last-child")),
      scores: all("[data-score]").map(({ dataset }) => [dataset.score, Number(dataset.wins), Number(dataset.points)]),
    };
  }

  function isAtRest(version) {
    if (isLeaving || one("[aria-busy]") || document.readyState !== "complete") return false;
    if (all("link[rel=stylesheet]").some((link) => !link.sheet)) return false; // A join completes before its styles.
    const isClosingPanel = one(".live") && history.state?.panel && !one(".panel");
    if (taps.size || isClosingPanel) return false;
    return !one("#version") || Number(one("#version").dataset.version) >= version;
  }

  window.walk = {
    // Null if the page does not come to rest at that version.
    async see(version) {
      for (const giveUpAt = Date.now() + 15000; Date.now() < giveUpAt; ) {
        await new Promise((resolve) => setTimeout(resolve));
        if (isAtRest(version)) return snapshot();
      }
      return null;
    },

    // Types into a control's form, and scrolls to the control. Gives where to tap, or null if something covers it.
    aim(index, typed) {
      const control = controls[index];
      for (const [name, text] of Object.entries(typed)) control.form.elements[name].value = text;
      control.removeAttribute("target"); // The walk has one tab for each phone.
      control.scrollIntoView({ block: "nearest" });
      document.getAnimations().forEach((each) => each.finish());
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const hit = document.elementFromPoint(x, y);
      const isOnCard = !control.contains(hit) && hit?.closest(".card[open]");
      return control.contains(hit) || isOnCard ? { x, y, isOnCard: Boolean(isOnCard), deal: namedDeal() } : null;
    },

    select(index, option) {
      controls[index].selectedIndex = option;
    },
  };
})();
