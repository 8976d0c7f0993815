// Standing in the line of prisoners, and following a round along it. What each prisoner says is
// looked up in the library's table.
/* global Game, Controls, Prisoners */
"use strict";

(() => {
    /** @typedef {{deal: number[], place: number, pairs: number[], parity: number[]}} Table */

    const { COLOURS } = Prisoners;
    const PARITIES = ["even", "odd"];

    /** @type {(colours: number[]) => string} */
    const list = (colours) => colours.map((colour) => COLOURS[colour]).join(", ") || "none";

    /**
     * The places at which a plan tells a prisoner his own hat, whatever the deal.
     * @param {number[]} plan
     * @param {number} prisoners
     * @returns {number[]}
     */
    function safePlaces(plan, prisoners) {
        // A row's number spells its deal, so a bit in which its words differ is a death.
        const deaths = plan.reduce((bits, words, deal) => bits | (words ^ deal), 0);
        const digits = [...deaths.toString(2).padStart(prisoners, "0")];
        return digits.flatMap((digit, place) => (digit === "0" ? [place] : []));
    }

    Game.each(
        "stand",
        "Stand in the line, and call your hat",
        (game, /** @type {Table} */ table) => {
            const { deal } = table;
            const line = new Prisoners(game);
            let [plan, place, calls, lives] = [table.pairs, table.place, 0, 0];

            Controls.choice(
                game.top,
                "The others follow",
                ["A simple plan", "A clever plan"],
                (i) => {
                    [plan, calls, lives] = [i ? table.parity : table.pairs, 0, 0];
                    standSafely();
                },
            );
            const score = Game.add(game.top, "span", { class: "game-score" });
            const answers = ["“Blue”", "“Red”"].map((word, colour) =>
                Controls.button(game.bottom, word, () => call(colour), { class: COLOURS[colour] }),
            );
            const again = Controls.button(game.bottom, "Next round", standElsewhere, {
                class: "primary",
            });
            line.buttons(stand).forEach((button, index) => {
                button.setAttribute("aria-label", `Stand in place ${index + 1}`);
            });
            const view = Game.add(game.panel, "p", { class: "game-unseen", role: "status" });
            const you = Game.add(game.art, "text", { class: "you", y: 17 }, "You");

            /** @type {(where: number) => void} */
            function stand(where) {
                place = where;
                Prisoners.shuffle(deal);
                ask();
            }

            /**
             * Keeps the reader's place if his hat can be worked out there, or else takes the next
             * such place. He is dealt no other, unless he asks for it.
             * @returns {void}
             */
            function standSafely() {
                stand(safePlaces(plan, deal.length).find((safe) => safe >= place) ?? place);
            }

            /** @returns {void} */
            function standElsewhere() {
                const places = safePlaces(plan, deal.length);
                stand(places[Math.floor(Math.random() * places.length)] ?? place);
            }

            /** @returns {void} */
            function ask() {
                const words = Prisoners.words(plan, deal);
                line.show((i) => ({
                    hasTurn: i === place,
                    ...(i < place && { word: words[i], lived: words[i] === deal[i] }),
                    ...(i > place && { hat: deal[i] }),
                }));
                line.all[place].append(you);
                Controls.offer(answers, [again]);
                score.textContent = `Lived: ${lives} of ${calls}`;
                const question = safePlaces(plan, deal.length).includes(place)
                    ? "What colour is your hat?"
                    : "Here the plan cannot save you. What would it have you say?";
                game.say(`You are prisoner ${place + 1}. ${question}`);
                const heard = words.slice(0, place).map((word, i) => {
                    return `${COLOURS[word]}, who ${word === deal[i] ? "lived" : "died"}`;
                });
                view.textContent =
                    `Heard: ${heard.join("; ") || "nothing"}. ` +
                    `Hats ahead: ${list(deal.slice(place + 1))}.`;
            }

            /** @type {(colour: number) => void} */
            function call(colour) {
                const words = Prisoners.words(plan, deal);
                const [isPlanned, lived] = [words[place] === colour, deal[place] === colour];
                words[place] = colour;
                // The table does not say what the rest would make of a word that is not the plan's.
                line.show((i) => ({
                    hat: deal[i],
                    hasTurn: i === place,
                    ...((i <= place || isPlanned) && {
                        word: words[i],
                        lived: words[i] === deal[i],
                    }),
                }));
                [calls, lives] = [calls + 1, lives + Number(lived)];
                score.textContent = `Lived: ${lives} of ${calls}`;
                Controls.offer([again], answers);
                const remark = isPlanned
                    ? "You said what the plan says, and the rest go on."
                    : `The plan would have had you say “${COLOURS[1 - colour]}”.`;
                const fate = lived ? "you live" : "lightning strikes";
                game.say(
                    `Your hat is ${COLOURS[deal[place]]}: ${fate}. ${remark}`,
                    lived ? "good" : "bad",
                );
                view.textContent = `The hats were ${list(deal)}.`;
            }

            // The still picture's deal is in the book for all to read.
            standSafely();
        },
    );

    /**
     * What a prisoner thinks, under the parity plan.
     * @param {number[]} deal
     * @param {number[]} words
     * @param {number} place
     * @returns {string}
     */
    function thought(deal, words, place) {
        /** @type {(colours: number[]) => number} */
        const blues = (colours) => colours.filter((colour) => colour === 0).length;
        const [seen, heard] = [blues(deal.slice(place + 1)), blues(words.slice(1, place))];
        const [word, total] = [COLOURS[words[place]], PARITIES[words[0]]];
        const count = PARITIES[(seen + heard) % 2];
        if (place === 0) {
            const fate = words[0] === deal[0] ? "By luck, he lives." : "It is not his own colour.";
            return `The first sees ${seen} blue. That is ${count}, so he says “${word}”. ${fate}`;
        }
        return (
            `The first’s word meant “${total}”. Prisoner ${place + 1} has heard ${heard} blue ` +
            `since, and sees ${seen}. That is ${count}, ` +
            `${count === total ? "as announced" : "one short"}, so his own hat is ${word}.`
        );
    }

    Game.each("follow", "Follow a round of the parity plan", (game, /** @type {Table} */ table) => {
        const { deal, parity } = table;
        const line = new Prisoners(game);
        let place = 0;

        /** @type {(where: number) => void} */
        function jump(where) {
            game.stop();
            play.textContent = "Play";
            show(Math.min(Math.max(where, 0), deal.length));
        }

        /** @returns {Generator<number>} */
        function* run() {
            play.textContent = "Pause";
            show(place === deal.length ? 0 : place + 1);
            while (place < deal.length) {
                yield 2600;
                show(place + 1);
            }
            play.textContent = "Play";
        }

        /** @type {(where: number) => void} */
        function show(where) {
            place = where;
            const [words, isOver] = [Prisoners.words(parity, deal), place === deal.length];
            line.show((i) => ({
                hasTurn: i === place,
                ...(i <= place && { word: words[i], lived: words[i] === deal[i] }),
                ...((i > place || isOver) && { hat: deal[i] }),
            }));
            line.all.forEach((prisoner, i) => {
                const isHeard = i > 0 && i < place && words[i] === 0 && !isOver;
                prisoner.querySelector(".hat")?.classList.toggle("lit", i > place && deal[i] === 0);
                prisoner.querySelector(".word")?.classList.toggle("lit", isHeard);
            });
            const survivors = deal.filter((hat, i) => hat === words[i]).length;
            const end = `The hats come off, and ${survivors} of the ${deal.length} live.`;
            game.say(isOver ? end : thought(deal, words, place), isOver ? "good" : "");
        }

        const back = () => jump(place - 1);
        const next = () => jump(place + 1);
        line.buttons(jump).forEach((button, index) => {
            button.setAttribute("aria-label", `Go to prisoner ${index + 1}`);
        });
        Object.assign(game.keys, { ArrowLeft: back, ArrowRight: next });
        Controls.button(game.bottom, "Back", back);
        Controls.button(game.bottom, "Next", next, { class: "primary" });
        const toggle = () => (game.scene ? jump(place) : game.play(run(), true));
        const play = Controls.button(game.bottom, "Play", toggle, { class: "wide" });
        Controls.button(game.bottom, "New hats", () => {
            Prisoners.shuffle(deal);
            jump(0);
        });
        show(0);
    });
})();
