// Appended to a report: uses the page as a person would, and leaves what it saw in the element "probe".
{
    const seen = {};
    const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
    const inkOf = (id) => {
        const canvas = document.getElementById(id);
        const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
        // The opaque colours of reads and of writes.
        return pixels.filter((pixel) => pixel === 0xffb27200 || pixel === 0xff005ed5).length;
    };
    const point = (type, x, y) => {
        const canvas = document.getElementById("timeline"), box = canvas.getBoundingClientRect();
        canvas.dispatchEvent(new PointerEvent(type, { clientX: box.left + x * box.width, clientY: box.top + y * box.height }));
    };
    const range = () => document.getElementById("range").value;

    seen.title = document.title;
    seen.foreign = document.querySelectorAll("img").length + document.querySelectorAll("script").length - 3;
    seen.findings = texts("#findings strong");
    seen.ink = ["timeline", "offsets", "sizes"].map(inkOf);
    seen.ranges = [range()];
    point("pointermove", 0.6, 0.4);
    seen.tip = document.getElementById("tip").textContent;
    document.getElementById("zoom-in").click();
    seen.ranges.push(range());
    point("pointerdown", 0.4, 0.2);
    point("pointerup", 0.6, 0.3);
    seen.ranges.push(range());
    document.getElementById("reset").click();
    seen.ranges.push(range());

    const written = [...document.querySelectorAll("#datasets th button")].find((button) => button.textContent === "Written");
    written.click();
    seen.descending = texts("#datasets td:first-child");
    written.click();
    seen.ascending = texts("#datasets td:first-child");
    const filter = document.getElementById("filter");
    filter.value = "img";
    filter.dispatchEvent(new Event("input"));
    seen.filtered = texts("#datasets td:first-child");

    const probe = document.body.appendChild(document.createElement("pre"));
    probe.id = "probe";
    probe.textContent = encodeURIComponent(JSON.stringify(seen));
}
