(() => {
  "use strict";
  const root = document.getElementById("grid"), part = (name) => root.querySelector(`#grid-${name}`);
  const data = JSON.parse(part("data").textContent);
  const canvas = root.querySelector("canvas");
  const pen = canvas.getContext("2d");

  const LEFT = 62, RIGHT = 20, LETTER = 8.5, LABEL_HEIGHT = 22;
  const DOWNLINK_TOP = 22, DOWNLINK_BOTTOM = 82, UPLINK_TOP = 108, BOTTOM = 372;
  const LANE = (DOWNLINK_BOTTOM - DOWNLINK_TOP) / data.downlinkRows.length;
  const ROW = (BOTTOM - UPLINK_TOP) / data.uplinkRows;
  const NARROWEST_MS = 20, SECONDS_TO_PLAY_A_VIEW = 4;

  function readRow([start, kind, devices, isDownlink, row, rows, khz, repetitions, bits, note, ...edges]) {
    const times = [start, ...edges.map((edge) => start + edge)], spans = [];
    for (let i = 0; i < times.length; i += 2) spans.push(times.slice(i, i + 2));
    const [channel, name] = data.channels[kind];
    const [floor, step] = isDownlink ? [DOWNLINK_BOTTOM, LANE] : [BOTTOM, ROW];
    return {
      start, stop: times.at(-1), spans, channel, name, devices, isDownlink, khz, repetitions, bits,
      top: floor - (row + rows) * step, height: rows * step,
      note: data.notes[note], isOwn: devices.includes(data.device),
    };
  }

  // The followed device is drawn last, so that nothing hides it when many share a pixel.
  const marks = data.rows.map(readRow).sort((one, other) => one.isOwn - other.isOwn);
  const broadcast = new Set(data.broadcastMs);
  const lengthMs = Math.max(data.lengthMs, NARROWEST_MS);
  let fromMs = 0, widthMs = lengthMs, hovered = null, playedAt = null, isDue = false;

  const pixelsPerMs = () => (canvas.clientWidth - LEFT - RIGHT) / widthMs;
  const timeAt = (x) => fromMs + (x - LEFT) / pixelsPerMs();
  const inSeconds = (ms, digits = 3) => (ms / 1000).toFixed(digits);

  function show(from, width) {
    widthMs = Math.min(Math.max(width, NARROWEST_MS), lengthMs);
    fromMs = Math.min(Math.max(from, 0), lengthMs - widthMs);
    part("position").value = fromMs / (lengthMs - widthMs || 1);
    part("window").value = `${inSeconds(fromMs)} to ${inSeconds(fromMs + widthMs)} s`;
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  }

  function zoom(factor, aroundMs = fromMs + widthMs / 2) {
    const width = Math.max(widthMs * factor, NARROWEST_MS);
    show(aroundMs - (aroundMs - fromMs) * width / widthMs, width);
  }

  function draw() {
    isDue = false;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "15px system-ui, sans-serif";
    pen.textBaseline = "middle";
    const scale = pixelsPerMs(), xOf = (ms) => LEFT + (ms - fromMs) * scale;
    drawAxes(xOf, scale);
    pen.beginPath();
    pen.rect(LEFT, 0, widthMs * scale, BOTTOM + 1);
    pen.clip();
    const drawnTo = new Map();
    for (const mark of marks) {
      if (mark.stop < fromMs || mark.start > fromMs + widthMs) continue;
      const row = (mark.top * 1000 + mark.height) * (mark.isOwn ? -1 : 1);
      const right = Math.ceil(xOf(mark.stop));
      if (drawnTo.get(row) !== right) drawMark(mark, xOf, scale);
      drawnTo.set(row, right);
    }
    if (scale >= 2) drawBroadcast(xOf, scale);
    if (hovered) {
      pen.lineWidth = 3;
      pen.strokeStyle = "#D55E00";
      const width = (hovered.stop - hovered.start) * scale;
      pen.strokeRect(xOf(hovered.start) - 2, hovered.top - 2, width + 4, hovered.height + 4);
    }
  }

  function drawAxes(xOf, scale) {
    const width = widthMs * scale;
    pen.fillStyle = "#ddd";
    for (let y = BOTTOM; y > UPLINK_TOP - 1; y -= ROW) pen.fillRect(LEFT, y, width, 1);
    for (let y = DOWNLINK_BOTTOM; y > DOWNLINK_TOP - 1; y -= LANE) pen.fillRect(LEFT, y, width, 1);
    pen.fillStyle = "#111";
    pen.textAlign = "right";
    data.downlinkRows.forEach((name, i) => {
      pen.fillText(name, LEFT - 8, DOWNLINK_BOTTOM - (i + 0.5) * LANE, LEFT - 10);
    });
    for (let i = 0; i < data.uplinkRows; i++) pen.fillText(i, LEFT - 8, BOTTOM - (i + 0.5) * ROW);
    pen.textAlign = "left";
    pen.fillText("downlink", LEFT, DOWNLINK_TOP - 11);
    pen.fillText(`uplink, by ${data.uplinkRow}`, LEFT, UPLINK_TOP - 11);
    pen.textAlign = "center";
    pen.fillText("time since the wake-up (s)", LEFT + width / 2, BOTTOM + 38);
    const least = 90 / scale, decade = 10 ** Math.max(0, Math.floor(Math.log10(least)));
    const step = decade * [1, 2, 5, 10].find((factor) => factor * decade >= least);
    const digits = Math.max(0, 3 - Math.floor(Math.log10(step)));
    for (let ms = Math.ceil(fromMs / step) * step; ms <= fromMs + widthMs; ms += step) {
      pen.fillRect(xOf(ms), BOTTOM, 1, 6);
      pen.fillText(inSeconds(ms, digits), xOf(ms), BOTTOM + 19);
    }
  }

  function drawMark(mark, xOf, scale) {
    const fill = mark.isOwn ? "#000" : `hsl(${mark.devices[0] * 137.5} 55% 78%)`;
    const ink = mark.isOwn ? "#fff" : "#111";
    pen.fillStyle = fill;
    for (const [start, stop] of mark.spans) {
      pen.fillRect(xOf(start), mark.top, Math.max(1, (stop - start) * scale), mark.height);
    }
    pen.fillStyle = ink;
    drawCopies(mark, xOf, scale);
    // An uplink burst only pauses for preambles. In the downlink, others may lie between the pieces.
    for (const [start, stop] of mark.isDownlink ? mark.spans : [[mark.start, mark.stop]]) {
      const x = xOf(start), width = (stop - start) * scale;
      if (width >= 4) pen.strokeRect(x, mark.top, width, mark.height);
    }
    for (const [start, stop] of mark.spans) {
      const x = xOf(Math.max(start, fromMs)), width = xOf(Math.min(stop, fromMs + widthMs)) - x;
      const short = mark.devices.join("+");
      const long = mark.repetitions > 1 ? `${short} (\u00d7${mark.repetitions})` : short;
      const label = [long, short].find((text) => text.length * LETTER < width);
      if (!label || mark.height < LABEL_HEIGHT) continue;
      const middle = x + width / 2, y = mark.top + mark.height * 0.4;
      pen.fillStyle = fill;
      pen.fillRect(middle - label.length * LETTER / 2, y - 8, label.length * LETTER, 15);
      pen.fillStyle = ink;
      pen.fillText(label, middle, y + 1);
    }
  }

  function drawCopies(mark, xOf, scale) {
    const copyMs = mark.spans.reduce((sum, [a, b]) => sum + b - a, 0) / mark.repetitions;
    if (copyMs * scale < 3) return;
    let doneMs = 0;
    for (const [start, stop] of mark.spans) {
      for (let ms = copyMs - doneMs % copyMs; ms < stop - start - 0.01; ms += copyMs) {
        pen.fillRect(xOf(start + ms), mark.top + mark.height * 0.75, 1, mark.height * 0.25);
      }
      doneMs += stop - start;
    }
  }

  function drawBroadcast(xOf, scale) {
    pen.fillStyle = "rgb(190 190 190 / 55%)";
    for (let ms = Math.floor(fromMs); ms < fromMs + widthMs; ms++) {
      if (broadcast.has(ms % data.cycleMs)) pen.fillRect(xOf(ms), DOWNLINK_TOP, scale, DOWNLINK_BOTTOM - DOWNLINK_TOP);
    }
  }

  function describe(mark) {
    if (!mark) return "Point at a block, or tap it, to name it.";
    const devices = `device${mark.devices.length > 1 ? "s" : ""} ${mark.devices.join(", ")}`;
    const facts = [
      `from ${inSeconds(mark.start)} to ${inSeconds(mark.stop)} s`,
      mark.bits && `${mark.bits} bits`,
      `${mark.khz} kHz`,
      mark.repetitions > 1 ? `${mark.repetitions} repetitions` : "one copy",
    ].filter(Boolean);
    return `${mark.name} (${mark.channel}), ${devices}: ${facts.join(", ")}. ${mark.note}`;
  }

  function name(mark) {
    hovered = mark;
    part("hover").textContent = describe(mark);
    show(fromMs, widthMs);
  }

  function markAt({ offsetX: x, offsetY: y, pointerType }) {
    const ms = timeAt(x), slack = (pointerType === "touch" ? 8 : 1.5) / pixelsPerMs();
    if (ms < fromMs || ms > fromMs + widthMs) return null;
    const within = (margin) => marks.findLast((mark) => mark.top <= y && y <= mark.top + mark.height
      && mark.spans.some(([start, stop]) => start - margin <= ms && ms <= stop + margin));
    return within(0) ?? within(slack);
  }

  function step(way) {
    const inView = marks.filter((mark) => mark.stop > fromMs && mark.start < fromMs + widthMs);
    inView.sort((one, other) => way * (one.start - other.start));
    name(inView[(inView.indexOf(hovered) + 1) % inView.length]);
  }

  // One pointer that is down pans. A second one makes it a pinch around the other.
  const pressedAtX = new Map();

  function move({ pointerId, offsetX: x }) {
    const before = pressedAtX.get(pointerId);
    const other = [...pressedAtX].find(([id]) => id !== pointerId)?.[1];
    pressedAtX.set(pointerId, x);
    const apart = (each) => Math.max(Math.abs(each - other), 20);
    if (other === undefined) show(fromMs - (x - before) / pixelsPerMs(), widthMs);
    else zoom(apart(before) / apart(x), timeAt(other));
  }

  const keys = {
    ArrowLeft: () => show(fromMs - widthMs / 4, widthMs),
    ArrowRight: () => show(fromMs + widthMs / 4, widthMs),
    ArrowUp: () => step(-1),
    ArrowDown: () => step(1),
    "+": () => zoom(1 / 2),
    "=": () => zoom(1 / 2),
    "-": () => zoom(2),
    Home: () => show(0, widthMs),
    End: () => show(lengthMs, widthMs),
  };

  function setPlaying(isPlaying) {
    playedAt = isPlaying ? performance.now() : null;
    part("play").textContent = isPlaying ? "Pause" : "Play";
  }

  function play() {
    if (playedAt === null || !root.isConnected) return;
    const now = performance.now();
    show(fromMs + (now - playedAt) / 1000 * widthMs / SECONDS_TO_PLAY_A_VIEW, widthMs);
    playedAt = now;
    if (fromMs >= lengthMs - widthMs) setPlaying(false);
    else requestAnimationFrame(play);
  }

  part("play").onclick = () => {
    if (playedAt === null && fromMs >= lengthMs - widthMs) show(0, Math.min(widthMs, lengthMs / 8));
    setPlaying(playedAt === null);
    play();
  };
  part("in").onclick = () => zoom(1 / 2);
  part("out").onclick = () => zoom(2);
  part("all").onclick = () => show(0, lengthMs);
  part("position").oninput = (event) => show(event.target.value * (lengthMs - widthMs), widthMs);
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressedAtX.set(event.pointerId, event.offsetX);
    name(markAt(event));
  };
  canvas.onpointermove = (event) => (pressedAtX.has(event.pointerId) ? move(event) : name(markAt(event)));
  canvas.onpointerup = canvas.onpointercancel = (event) => pressedAtX.delete(event.pointerId);
  canvas.onkeydown = (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  canvas.onwheel = (event) => {
    if (!event.ctrlKey) return; // a plain scroll still moves the page
    event.preventDefault();
    zoom(Math.exp(event.deltaY / 300), timeAt(event.offsetX));
  };
  new ResizeObserver(() => show(fromMs, widthMs)).observe(canvas);
  name(null);
  show(data.closeUpMs[0], data.closeUpMs[1] - data.closeUpMs[0]);
})();
