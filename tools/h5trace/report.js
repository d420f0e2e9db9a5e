// Draws the report from the data in the page. Users' names reach the page through textContent alone.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const summary = data.summary;
const span = Math.max(summary.seconds_traced * 1e9, 1000);
const MARGIN = { left: 66, right: 10, top: 6, bottom: 22 };
const MAX_TABLE_ROWS = 200;
const [BLUE, ORANGE, GREEN, GREY, PINK, YELLOW] = ["#0072b2", "#d55e00", "#009e73", "#8593a6", "#cc79a7", "#e6b800"];
const REQUEST_WRITE = 1, REQUEST_METADATA = 2;

function add(parent, tag, text = "", className = "") {
    const child = parent.appendChild(document.createElement(tag));
    child.textContent = text;
    if (className) child.className = className;
    return child;
}

function inUnits(value, units, base = 1000, digits = 3) {
    let unit = 0;
    for (; value >= 999.5 && unit < units.length - 1; unit++) value /= base;
    return `${Number(value.toPrecision(digits))} ${units[unit]}`;
}

const sizeText = (bytes, digits) => inUnits(bytes, ["B", "kB", "MB", "GB", "TB", "PB"], 1000, digits);
const powerText = (bytes) => inUnits(bytes, ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"], 1024);
const timeText = (nanoseconds, digits) => inUnits(nanoseconds, ["ns", "\u00b5s", "ms", "s"], 1000, digits);
const secondsText = (seconds) => timeText(seconds * 1e9);
const countText = (count) => count.toLocaleString("en-US");
const shareText = (share) => `${Math.round(100 * share)}%`;
const speedText = (speed) => `${sizeText(speed)}/s`;

function records(numbers, fields) {
    const list = [];
    for (let i = 0; i < numbers.length; i += fields.length) {
        const record = {};
        fields.forEach((field, k) => (record[field] = numbers[i + k]));
        list.push(record);
    }
    return list;
}

function legend(id, entries, remark = "") {
    for (const { label, colour } of entries) {
        const item = add(byId(id), "li");
        add(item, "i").style.background = colour;
        item.append(label);
    }
    if (remark) add(byId(id), "li", remark);
}

function showOverview() {
    const ranks = `${countText(summary.rank_count)} rank${summary.rank_count === 1 ? "" : "s"}`;
    document.title = byId("title").textContent = `I/O of ${summary.program} on ${ranks}`;
    const totals = {
        "Time in HDF5": secondsText(summary.seconds),
        Traced: secondsText(summary.seconds_traced),
        Calls: countText(summary.calls),
        Read: sizeText(summary.bytes_read),
        Written: sizeText(summary.bytes_written),
        Bandwidth: speedText(summary.bytes_per_second),
        Collective: shareText(summary.collective_share),
    };
    for (const [label, value] of Object.entries(totals)) {
        const card = add(byId("totals"), "div");
        add(card, "dt", label);
        add(card, "dd", value);
    }
    const colours = { io: BLUE, waiting: ORANGE, planning: GREEN, conversion: YELLOW, filters: PINK, metadata: GREY };
    const whole = Object.values(summary.seconds_by_part).reduce((a, b) => a + b) || 1;
    legend("parts-legend", Object.entries(colours).map(([part, colour]) => {
        const share = summary.seconds_by_part[part] / whole;
        Object.assign(add(byId("parts"), "div").style, { width: `${100 * share}%`, background: colour });
        return { label: `${part === "io" ? "I/O" : part} ${shareText(share)}`, colour };
    }));
}

function showNotes() {
    const places = new Map();
    for (const last of summary.unfinished) {
        const call = `${last.operation} of ${last.object ? `${last.object} in ` : ""}${last.file}`;
        const place = !last.operation ? "before any call" : last.inside ? `in ${call}` : `outside HDF5, after ${call}`;
        if (!places.has(place)) places.set(place, []);
        places.get(place).push(last.rank);
    }
    for (const [place, ranks] of [...places].slice(0, 20)) {
        const more = ranks.length > 12 ? ` and ${countText(ranks.length - 12)} more` : "";
        add(byId("notes"), "li", `Did not finish: rank ${ranks.slice(0, 12).join(", ")}${more}, ${place}.`);
    }
    for (const note of summary.notes) add(byId("notes"), "li", note);
}

function showFindings() {
    for (const finding of summary.findings) {
        const item = add(byId("findings"), "li");
        add(item, "span", `about ${secondsText(finding.seconds_lost)} lost`, "lost");
        add(item, "strong", finding.title);
        add(item, "p", finding.evidence);
        const change = add(item, "p");
        add(change, "em", "Change: ");
        change.append(finding.change);
    }
    if (!summary.findings.length) add(byId("findings"), "li", "No findings.", "healthy");
}

// A chart is a canvas with a scale on each axis. It keeps both so that the pointer can be turned back into values.
class Chart {
    constructor(id, height) {
        this.canvas = byId(id);
        this.height = height;
    }

    begin(xRange, yRange) {
        const { canvas, height } = this, width = canvas.clientWidth, zoom = window.devicePixelRatio;
        canvas.style.height = `${height}px`;
        canvas.width = width * zoom;
        canvas.height = height * zoom;
        const scale = ([from, to], start, end) => Object.assign(
            (value) => start + ((value - from) / (to - from)) * (end - start),
            { invert: (place) => from + ((place - start) / (end - start)) * (to - from) });
        this.right = width - MARGIN.right;
        this.bottom = height - MARGIN.bottom;
        this.x = scale(xRange, MARGIN.left, this.right);
        this.y = scale(yRange, MARGIN.top, this.bottom);
        this.pen = canvas.getContext("2d");
        this.pen.scale(zoom, zoom);
        this.pen.font = "11px system-ui, sans-serif";
        this.style = getComputedStyle(canvas);
    }

    // Each tick is a value and its label. What is drawn afterwards stays inside the axes.
    axes(xTicks, yTicks) {
        const { pen } = this;
        const ink = (name) => (pen.fillStyle = this.style.getPropertyValue(name));
        ink("--rule");
        for (const [value] of xTicks) pen.fillRect(Math.round(this.x(value)), MARGIN.top, 1, this.bottom - MARGIN.top + 4);
        pen.fillRect(MARGIN.left, this.bottom, this.right - MARGIN.left, 1);
        ink("--faint");
        pen.textAlign = "center";
        for (const [value, label] of xTicks) pen.fillText(label, Math.min(this.x(value), this.right - 14), this.height - 5);
        pen.textAlign = "right";
        for (const [value, label] of yTicks) pen.fillText(label, MARGIN.left - 6, this.y(value) + 4);
        pen.beginPath();
        pen.rect(MARGIN.left, MARGIN.top, this.right - MARGIN.left, this.bottom - MARGIN.top);
        pen.clip();
    }

    // Draws the boxes of each kind in one colour, and remembers them for the pointer.
    boxes(kinds, items, boxOf) {
        this.drawn = items.map((item) => ({ item, box: boxOf(item) }));
        for (const kind of kinds) {
            this.pen.fillStyle = kind.colour;
            for (const { item, box } of this.drawn) if (item.kind === kind) this.pen.fillRect(...box);
        }
    }

    // A box of whole pixels, at least that many, cut to what the canvas can place.
    box(x0, x1, y0, y1, least) {
        const [left, right, a, b] = [Math.max(this.x(x0), 0), Math.min(this.x(x1), this.right), this.y(y0), this.y(y1)].map(Math.round);
        const height = Math.max(Math.abs(b - a), least);
        return [left, Math.min(a, b, this.bottom - height), Math.max(right - left, least), height];
    }

    explain(describe) {
        const tip = byId("tip");
        this.canvas.addEventListener("pointerleave", () => (tip.hidden = true));
        this.canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y, clientX, clientY }) => {
            const near = (slack) => this.drawn.find(({ box: [left, top, width, height] }) =>
                x >= left - slack && x <= left + width + slack && y >= top - slack && y <= top + height + slack);
            const hit = near(0) ?? near(3);
            tip.hidden = !hit;
            if (!hit) return;
            tip.textContent = describe(hit.item);
            tip.style.left = `${Math.max(0, Math.min(clientX + 12, window.innerWidth - tip.offsetWidth - 20))}px`;
            tip.style.top = `${clientY + 14}px`;
        });
    }

    onDrag(select) {
        const { canvas } = this;
        let start = null;
        canvas.addEventListener("pointerdown", (event) => {
            start = { x: event.offsetX, y: event.offsetY, picture: this.pen.getImageData(0, 0, canvas.width, canvas.height) };
            if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
        });
        canvas.addEventListener("pointermove", (event) => {
            if (!start) return;
            this.pen.putImageData(start.picture, 0, 0);
            this.pen.fillStyle = "#8593a655";
            this.pen.fillRect(start.x, start.y, event.offsetX - start.x, event.offsetY - start.y || 1);
        });
        canvas.addEventListener("pointercancel", () => (start = null));
        canvas.addEventListener("pointerup", (event) => {
            if (!start) return;
            const range = (scale, a, b) => Math.abs(a - b) < 8 ? null : [scale.invert(Math.min(a, b)), scale.invert(Math.max(a, b))];
            select(range(this.x, start.x, event.offsetX), range(this.y, start.y, event.offsetY));
            start = null;
        });
    }
}

function ticks(from, to, wanted, label) {
    const rough = Math.max((to - from) / wanted, 1), power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough), list = [];
    const digits = Math.min(Math.max(3, Math.ceil(Math.log10(to / step)) + 1), 15);
    for (let value = Math.ceil(from / step) * step; value <= to && list.length < 50; value += step) list.push([value, label(value, digits)]);
    return list;
}

const callKinds = [
    { label: "other calls", colour: GREY, pattern: /./ },
    { label: "open, flush or close a file", colour: GREEN, pattern: /^H5F|flush/ },
    { label: "read", colour: BLUE, pattern: /^H5Dread/ },
    { label: "write", colour: ORANGE, pattern: /^H5Dwrite/ },
];
const requestKinds = [{ label: "metadata", colour: GREY }, { label: "read", colour: BLUE }, { label: "write", colour: ORANGE }];
const sizeKinds = [{ label: "raw data", colour: BLUE }, { label: "metadata", colour: GREY }];
const kindOfOperation = data.operations.map((name) => callKinds.findLast((kind) => kind.pattern.test(name)));
const slices = records(data.slices, ["rank", "start", "duration", "operation", "name", "calls", "bytes"]);
const points = records(data.points, ["rank", "start", "duration", "flags", "name", "offset", "bytes"]);
for (const slice of slices) slice.kind = kindOfOperation[slice.operation];
for (const point of points) point.kind = requestKinds[point.flags & REQUEST_METADATA ? 0 : point.flags & REQUEST_WRITE ? 2 : 1];

const timeline = new Chart("timeline", MARGIN.top + MARGIN.bottom + Math.min(Math.max(30 * summary.rank_count, 60), 380));
const offsets = new Chart("offsets", 230);
const sizes = new Chart("sizes", 230);
const view = { time: [0, span], ranks: [0, summary.rank_count] };

const isInView = ({ rank, start, duration }) =>
    start + duration >= view.time[0] && start <= view.time[1] && rank >= view.ranks[0] && rank < view.ranks[1];
const timeTicks = (chart) => ticks(...view.time, chart.canvas.clientWidth / 120, timeText);

function drawTimeline() {
    const [first, end] = view.ranks, gap = end - first <= 80 ? 0.1 : 0;
    timeline.begin(view.time, view.ranks);
    timeline.axes(timeTicks(timeline), ticks(first, end - 1, 13, (rank) => `rank ${rank}`).map(([rank, label]) => [rank + 0.5, label]));
    timeline.boxes(callKinds, slices.filter(isInView), ({ rank, start, duration }) => timeline.box(start, start + duration, rank + gap, rank + 1 - gap, 1));
    byId("range").value = `${timeText(view.time[1] - view.time[0])} from ${timeText(view.time[0], 6)}, ranks ${first} to ${end - 1}`;
}

function drawOffsets() {
    const file = Number(byId("file").value), shown = points.filter((point) => point.name === file && isInView(point));
    const high = shown.reduce((most, point) => Math.max(most, point.offset + point.bytes), 1);
    const low = shown.reduce((least, point) => Math.min(least, point.offset), high - 1);
    offsets.begin(view.time, [high, low]);
    offsets.axes(timeTicks(offsets), ticks(low, high, 5, sizeText));
    offsets.boxes(requestKinds, shown, ({ start, duration, offset, bytes }) => offsets.box(start, start + duration, offset, offset + bytes, 2));
}

// Class k holds the sizes from 2^(k-1) to 2^k - 1.
function drawSizes() {
    const count = data.sizes.length / 2, bars = [];
    for (let k = 1; k < count; k++) {
        const raw = data.sizes[k], metadata = data.sizes[count + k];
        if (raw) bars.push({ k, kind: sizeKinds[0], from: 0, to: raw });
        if (metadata) bars.push({ k, kind: sizeKinds[1], from: raw, to: raw + metadata });
    }
    const first = Math.min(7, ...bars.map((bar) => bar.k)), end = Math.max(22, ...bars.map((bar) => bar.k + 1));
    const most = Math.max(1, ...bars.map((bar) => bar.to));
    sizes.begin([first, end], [most, 0]);
    sizes.axes(ticks(first - 1, end - 1, 5, (power) => powerText(2 ** power)).map(([power, label]) => [power + 1, label]), ticks(0, most, 5, countText));
    sizes.boxes(sizeKinds, bars, ({ k, from, to }) => sizes.box(k + 0.1, k + 0.9, from, to, 2));
}

function show(time, ranks) {
    if (time) {
        const length = Math.min(Math.max(time[1] - time[0], 100), span), from = Math.min(Math.max(time[0], 0), span - length);
        view.time = [from, from + length];
    }
    if (ranks) {
        const first = Math.min(Math.max(Math.floor(ranks[0]), 0), summary.rank_count - 1);
        view.ranks = [first, Math.min(Math.max(Math.ceil(ranks[1]), first + 1), summary.rank_count)];
    }
    drawTimeline();
    drawOffsets();
}

function showCharts() {
    const requestsByFile = new Map();
    for (const { name } of points) requestsByFile.set(name, (requestsByFile.get(name) ?? 0) + 1);
    for (const [name] of [...requestsByFile].sort((a, b) => b[1] - a[1]).slice(0, 1000)) add(byId("file"), "option", data.names[name]).value = name;
    legend("timeline-legend", callKinds.toReversed(), data.resolution ? `Calls within ${timeText(data.resolution)} are drawn as one; h5trace export has them all.` : "");
    legend("offsets-legend", requestKinds.toReversed(), data.pointShare < 1 ? `A sample of one request in ${Number((1 / data.pointShare).toPrecision(2))}.` : "");
    legend("sizes-legend", sizeKinds);

    timeline.explain((slice) => `rank ${slice.rank}: ${slice.calls > 1 ? `${countText(slice.calls)} calls, the longest ` : ""}` +
        `${data.operations[slice.operation]} ${data.names[slice.name]}\n${sizeText(slice.bytes)} in ${timeText(slice.duration)}, from ${timeText(slice.start, 6)}`);
    offsets.explain((point) => `rank ${point.rank}: ${point.kind.label}, ${countText(point.bytes)} bytes at ${countText(point.offset)}\n` +
        `${timeText(point.duration)}, from ${timeText(point.start, 6)}`);
    sizes.explain((bar) => `${countText(bar.to - bar.from)} requests for ${bar.kind.label}\nof ${powerText(2 ** (bar.k - 1))} to under ${powerText(2 ** bar.k)}`);
    timeline.onDrag(show);
    offsets.onDrag((time) => show(time));

    const moves = { "zoom-in": [0.25, 0.75], "zoom-out": [-0.5, 1.5], earlier: [-0.5, 0.5], later: [0.5, 1.5] };
    for (const [id, parts] of Object.entries(moves))
        byId(id).addEventListener("click", () => show(parts.map((part) => view.time[0] + part * (view.time[1] - view.time[0]))));
    byId("reset").addEventListener("click", () => show([0, span], [0, summary.rank_count]));
    byId("file").addEventListener("change", drawOffsets);
    const drawAll = () => { show(); drawSizes(); };
    window.addEventListener("resize", drawAll);
    window.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
    drawAll();
}

// Columns are a heading, a field and, unless the field is a name, its format. Returns a function that filters the rows.
function showTable(id, rows, columns, total = rows.length) {
    columns = [...columns, ["Calls", "calls", countText], ["Time", "seconds", secondsText], ["Read", "bytes_read", sizeText],
        ["Written", "bytes_written", sizeText], ["Bandwidth", "bytes_per_second", speedText], ["Collective", "collective_share", shareText]];
    const table = add(byId(id), "table"), head = add(add(table, "thead"), "tr"), body = add(table, "tbody"), remark = add(byId(id), "p");
    const collator = new Intl.Collator("en", { numeric: true });
    let order = { field: "seconds", sign: -1 }, wanted = "";
    function fill() {
        const { field, sign } = order;
        const kept = rows.filter((row) => `${row.file}\n${row.name}`.includes(wanted));
        kept.sort((a, b) => sign * (typeof a[field] === "string" ? collator.compare(a[field], b[field]) : a[field] - b[field]));
        body.replaceChildren();
        for (const row of kept.slice(0, MAX_TABLE_ROWS)) {
            const line = add(body, "tr");
            for (const [, name, format] of columns) add(line, "td", format ? format(row[name]) : row[name] || "(none)", format ? "" : "name");
        }
        columns.forEach(([, name], i) => head.children[i].setAttribute("aria-sort", name !== field ? "none" : sign > 0 ? "ascending" : "descending"));
        remark.textContent = (kept.length > MAX_TABLE_ROWS ? `The first ${MAX_TABLE_ROWS} of ${countText(kept.length)} rows. ` : "") +
            (total > rows.length ? `The page holds the ${countText(rows.length)} slowest of ${countText(total)}.` : "");
    }
    for (const [heading, field, format] of columns)
        add(add(head, "th", "", format ? "" : "name"), "button", heading).addEventListener("click", () => {
            order = { field, sign: order.field === field ? -order.sign : format ? -1 : 1 };
            fill();
        });
    fill();
    return (text) => { wanted = text; fill(); };
}

showOverview();
showNotes();
showFindings();
const filterDatasets = showTable("datasets", summary.datasets, [["Dataset", "name"], ["File", "file"]], summary.dataset_count);
byId("filter").addEventListener("input", (event) => filterDatasets(event.target.value));
showTable("files", summary.files, [["File", "file"]]);
showTable("phases", summary.phases, [["Phase", "name"]]);
showTable("ranks", summary.ranks, [["Rank", "rank", String], ["Waiting", "seconds_waiting", secondsText]]);
showCharts();
