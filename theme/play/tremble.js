// The charts of the trembling plan: what each deal is worth as the tremble grows, and under that,
// magnified, what the worst deal gains over parity.
/* global Game */
/* exported TrembleChart */
"use strict";

class TrembleChart {
    /** Where the charts lie, to the right of the prisoners. They share the axis of trembles. */
    static LEFT = 204;
    static RIGHT = 470;
    static SURVIVORS = { top: 26, bottom: 168 };
    static GAIN = { top: 214, bottom: 290 };

    /**
     * @param {Game} game
     * @param {WizardTable} table
     */
    constructor(game, table) {
        const { LEFT, RIGHT, GAIN } = TrembleChart;
        const { plans, parity } = table;
        this.art = game.art;
        this.table = table;
        this.gains = plans.map((plan) => plan.guarantee - parity);
        this.fewest = Math.min(...plans.map((plan) => plan.guarantee));
        // With no gain to magnify, any scale will do.
        this.greatestGain = Math.max(...this.gains, 0) || 1;

        Game.set(game.svg, { viewBox: `0 0 480 ${GAIN.bottom + 28}` });
        this.drawSurvivors();
        this.drawGains();
        const foot = { class: "axis", y: GAIN.bottom + 22 };
        Game.add(this.art, "text", { ...foot, x: LEFT }, plans[0].name);
        Game.add(this.art, "text", { ...foot, x: (LEFT + RIGHT) / 2 }, "ε");
        Game.add(this.art, "text", { ...foot, class: "axis end", x: RIGHT }, plans.at(-1)?.name);

        this.ownCurve = Game.add(this.art, "polyline", { class: "curve own" });
        this.ownDot = Game.add(this.art, "circle", { class: "dot", r: 6 });
        this.gainDot = Game.add(this.art, "circle", { class: "dot gain", r: 6 });
        Game.add(this.art, "text", { class: "axis", x: 72, y: GAIN.top + 32 }, "Gain over parity");
        this.reading = Game.add(this.art, "text", { class: "reading", x: 72, y: GAIN.top + 58 });
    }

    /**
     * Marks one tremble and one deal.
     * @param {number} index The tremble's place among the plans.
     * @param {number} row The deal's row in a plan's table.
     * @returns {void}
     */
    mark(index, row) {
        const cx = this.x(index);
        const gain = this.gains[index];
        const survivors = this.table.plans[index].survivors[row];
        Game.set(this.ownCurve, { points: this.curve(row) });
        Game.set(this.ownDot, { cx, cy: this.survivorsY(survivors) });
        Game.set(this.gainDot, { cx, cy: this.gainY(gain), opacity: gain < 0 ? 0 : 1 });
        const format = new Intl.NumberFormat("en", {
            signDisplay: "exceptZero",
            maximumFractionDigits: 6,
        });
        this.reading.textContent = format.format(gain).replace("-", "−");
    }

    /** @type {(index: number) => number} */
    x(index) {
        const { LEFT, RIGHT } = TrembleChart;
        return LEFT + ((RIGHT - LEFT) * index) / (this.table.plans.length - 1);
    }

    /** @type {(survivors: number) => number} */
    survivorsY(survivors) {
        const { top, bottom } = TrembleChart.SURVIVORS;
        const share = (survivors - this.fewest) / (this.table.deal.length - this.fewest);
        return bottom + (top - bottom) * share;
    }

    /** @type {(gain: number) => number} */
    gainY(gain) {
        const { top, bottom } = TrembleChart.GAIN;
        return bottom + ((top - bottom) * gain) / this.greatestGain;
    }

    /** @type {(row: number) => string} */
    curve(row) {
        return this.table.plans
            .map((plan, index) => `${this.x(index)} ${this.survivorsY(plan.survivors[row])}`)
            .join(" ");
    }

    /** @type {(y: number, label: string) => void} */
    drawLevel(y, label) {
        const { LEFT, RIGHT } = TrembleChart;
        Game.add(this.art, "path", { class: "rule", d: `M${LEFT} ${y}H${RIGHT}` });
        Game.add(this.art, "text", { class: "axis end", x: LEFT - 10, y: y + 5 }, label);
    }

    /** @type {(top: number, title: string) => void} */
    drawTitle(top, title) {
        Game.add(
            this.art,
            "text",
            { class: "axis start", x: TrembleChart.LEFT, y: top - 12 },
            title,
        );
    }

    /** @returns {void} */
    drawSurvivors() {
        const { deal, plans } = this.table;
        this.drawTitle(TrembleChart.SURVIVORS.top, "Expected survivors");
        for (let survivors = Math.ceil(this.fewest); survivors <= deal.length; survivors++) {
            this.drawLevel(this.survivorsY(survivors), String(survivors));
        }
        // A deal's worth depends only on whether its reds are even. Row 0 has none, and row 1 one.
        for (const [row, name] of ["Even deal", "Odd deal"].entries()) {
            Game.add(this.art, "polyline", { class: "curve", points: this.curve(row) });
            // Each name stands just above its curve, at the end where that is the upper one.
            const index = row === 0 ? Math.floor(plans.length / 5) : plans.length - 1;
            const label = {
                class: `curve-name ${row === 0 ? "start" : "end"}`,
                x: this.x(index),
                y: this.survivorsY(plans[index].survivors[row]) - 8,
            };
            Game.add(this.art, "text", label, name);
        }
    }

    /** @returns {void} */
    drawGains() {
        const { top, bottom } = TrembleChart.GAIN;
        this.drawTitle(top, "The worst deal’s gain, magnified");
        this.drawLevel(bottom, "0");
        const power = 10 ** Math.floor(Math.log10(this.greatestGain));
        const roundGain = power * Math.floor(this.greatestGain / power);
        this.drawLevel(this.gainY(roundGain), roundGain.toPrecision(1));
        this.gains.forEach((gain, index) => {
            if (gain <= 0) return;
            const bar = `M${this.x(index)} ${bottom}V${this.gainY(gain)}`;
            Game.add(this.art, "path", { class: "gain-bar", d: bar });
        });
    }
}
