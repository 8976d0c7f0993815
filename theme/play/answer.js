// A folded answer says whether a press will show it or hide it, and is open on paper.
"use strict";

(() => {
    const answers = [...document.querySelectorAll("details")].filter((it) => it.matches(".answer"));

    for (const answer of answers) {
        const summary = answer.querySelector("summary");
        const label = summary?.textContent ?? "";
        answer.addEventListener("toggle", () => {
            summary?.replaceChildren(answer.open ? label.replace(/^Show\b/, "Hide") : label);
        });
    }

    window.addEventListener("beforeprint", () => {
        const shut = answers.filter((answer) => !answer.open);
        for (const answer of shut) answer.open = true;
        const restore = () => shut.forEach((answer) => (answer.open = false));
        window.addEventListener("afterprint", restore, { once: true });
    });
})();
