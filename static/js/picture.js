// Draws a hero's picture. It is outside the site's bundle, so only those who share fetch it.

// The light theme, whatever the page's: a picture is looked at elsewhere.
const PAPER = "#f7f2e8";
const CARD = "#fffdf8";
const INK = "#26201b";
const SOFT = "#6b6055";
const LINE = "#ded4c2";
const SCARLET = "#a3261c";
const GREEN = "#1f6150";

const SERIF = '"Picture Alegreya", Georgia, serif';
const SANS = '"Picture Alegreya Sans", system-ui, sans-serif';
const style = (weight, size, family, colour, leading = 1.25) => ({
  font: `${weight} ${size}px ${family}`,
  size,
  colour,
  step: Math.round(size * leading),
});
const TITLE = style(700, 42, SERIF, INK, 1.12);
const LONG_TITLE = style(700, 30, SERIF, INK, 1.15);
const STAGE = style(700, 23, SANS, SCARLET);
const INITIALS = style(700, 42, SERIF, "#fff");
const VITAL = style(700, 31, SERIF, INK);
const LABEL = style(700, 15, SANS, SOFT);
const HEADING = style(700, 27, SERIF, INK);
const NAME = style(400, 24, SANS, INK, 1.17);
const FIGURE = style(700, 24, SANS, INK, 1.17);
const DETAIL = style(400, 19, SANS, SOFT, 1.2);
const BRAND = style(700, 17, SERIF, SCARLET);

const MARGIN = 36;
const COLUMN = 468;
const GUTTER = 36;
const GAP = 14;
const PORTRAIT = 108;
const ABOUT_LINES = 4;
// A chat shrinks a picture by its longer side, so a long sheet gains columns and stays readable.
const TALLEST_SHAPE = 2.4;
const MOST_COLUMNS = 6;
// Safari draws nothing on a larger canvas.
const MOST_PIXELS = 16_000_000;

const RIGHT_TO_LEFT =
  /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const segments = (granularity) => {
  const segmenter = new Intl.Segmenter(undefined, { granularity });
  return (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);
};
// Each is tried only on a piece that the one before left too wide for a line.
const BREAKS = [(text) => text.match(/[^ ]+ ?/g) ?? [], segments("word"), segments("grapheme")];
const ruler = document.createElement("canvas").getContext("2d");

// The page's own faces are optional, so one that came late would never be used. These are copies.
for (const rule of [...document.styleSheets].flatMap((sheet) =>
  sheet.href ? [...sheet.cssRules] : [],
)) {
  if (!(rule instanceof CSSFontFaceRule)) continue;
  const value = (name) => rule.style.getPropertyValue(name);
  const face = new FontFace(`Picture ${value("font-family").replaceAll('"', "")}`, value("src"), {
    weight: value("font-weight"),
    unicodeRange: value("unicode-range") || "U+0-10FFFF",
    featureSettings: '"lnum"',
  });
  document.fonts.add(face);
}

function widthOf(text, { font }) {
  ruler.font = font;
  return ruler.measureText(text.trimEnd()).width;
}

function wrapped(text, look, width) {
  const fits = (words) => widthOf(words, look) <= width;
  const pieces = (words, [split, ...finer]) =>
    !split || fits(words) ? [words] : split(words).flatMap((piece) => pieces(piece, finer));
  const lines = [];
  for (const piece of pieces(text.replace(/[ \t\r\n]+/g, " ").trim(), BREAKS)) {
    if (lines.length && fits(lines.at(-1) + piece)) lines.push(lines.pop() + piece);
    else lines.push(piece);
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}

// A block has a size, and `paint(pen, x, y)` puts it with its top left corner there.
function paragraph(text, look, room, mostLines = Infinity) {
  let lines = wrapped(text, look, room);
  if (lines.length > mostLines) {
    lines = wrapped(text, look, room - look.size).slice(0, mostLines);
    lines.push(`${lines.pop()}…`);
  }
  const width = Math.max(0, ...lines.map((line) => widthOf(line, look)));
  const direction = RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
  const paint = (pen, x, y) => {
    Object.assign(pen, { font: look.font, fillStyle: look.colour, direction, textAlign: "start" });
    for (const [at, line] of lines.entries()) {
      const baseline = y + look.step * (at + 0.5) + look.size * 0.3;
      pen.fillText(line, direction === "rtl" ? x + width : x, baseline);
    }
  };
  return { width, height: lines.length * look.step, paint };
}

function bar(pen, colour, ...box) {
  pen.fillStyle = colour;
  pen.fillRect(...box);
}

function paintPortrait(pen, x, y, { image, initials, tint }) {
  const radius = PORTRAIT / 2;
  pen.save();
  pen.beginPath();
  pen.arc(x + radius, y + radius, radius, 0, 2 * Math.PI);
  pen.clip();
  bar(pen, image ? LINE : tint, x, y, PORTRAIT, PORTRAIT);
  if (image) {
    const side = Math.min(image.width, image.height);
    // A face is usually near the top of a tall picture.
    const crop = [(image.width - side) / 2, (image.height - side) * 0.15, side, side];
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, ...crop, x, y, PORTRAIT, PORTRAIT);
  } else {
    const letters = paragraph(initials, INITIALS, Infinity);
    letters.paint(pen, x + radius - letters.width / 2, y + radius - letters.height / 2);
  }
  pen.restore();
}

function head(words, face, width) {
  const indent = PORTRAIT + 20;
  const look = wrapped(words.title, TITLE, width - indent).length > 2 ? LONG_TITLE : TITLE;
  const title = paragraph(words.title, look, width - indent);
  const stage = paragraph(words.stage, STAGE, width - indent);
  const about = paragraph(words.about, DETAIL, width, ABOUT_LINES);
  const named = Math.max(PORTRAIT, title.height + stage.height);
  const paint = (pen, x, y) => {
    const top = y + (named - title.height - stage.height) / 2;
    paintPortrait(pen, x, y, face);
    title.paint(pen, x + indent, top);
    stage.paint(pen, x + indent, top + title.height);
    about.paint(pen, x, y + named + GAP);
  };
  return { height: named + (about.height && about.height + GAP) + 20, paint };
}

function vitals(rows, width) {
  const cells = (look) =>
    rows.map(({ name, figure }) => [
      paragraph(figure, look, Infinity),
      paragraph(name.toUpperCase(), LABEL, Infinity),
    ]);
  const cellWidth = (cell) => Math.max(...cell.map((part) => part.width));
  const needed = (look) => cells(look).reduce((sum, cell) => sum + cellWidth(cell), 0);
  const shrink = Math.min(1, (width - 20 * rows.length) / needed(VITAL));
  const look = { ...style(700, VITAL.size * shrink, SERIF, INK), step: VITAL.step };
  const spare = (width - needed(look)) / rows.length;
  const height = VITAL.step + LABEL.step + 22;
  const paint = (pen, x, y) => {
    bar(pen, CARD, x, y, width, height);
    bar(pen, LINE, x, y, width, 1);
    bar(pen, SCARLET, x, y + height - 3, width, 3);
    let left = x;
    for (const [figure, label] of cells(look)) {
      const room = cellWidth([figure, label]) + spare;
      figure.paint(pen, left + (room - figure.width) / 2, y + 8);
      label.paint(pen, left + (room - label.width) / 2, y + 8 + VITAL.step);
      left += room;
    }
  };
  return { height, paint };
}

function heading(text) {
  const words = paragraph(text, HEADING, COLUMN);
  const height = words.height + 24;
  const paint = (pen, x, y) => {
    words.paint(pen, x, y + 19);
    bar(pen, INK, x, y + height - 2, COLUMN, 2);
  };
  return { height, paint };
}

// The sign is always written, and the colour only repeats it.
function scoreColour(score) {
  const now = score.split("→").at(-1);
  if (now.includes("+") === /[−-]/.test(now)) return INK;
  return now.includes("+") ? GREEN : SCARLET;
}

function row(words, indent) {
  const score = paragraph(words.score, { ...FIGURE, colour: scoreColour(words.score) }, Infinity);
  const figure = paragraph(words.figure, FIGURE, COLUMN / 2);
  const left = Math.max(indent, score.width && score.width + GAP);
  const capitalised = words.name.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  const name = paragraph(capitalised, NAME, COLUMN - left - (figure.width && figure.width + GAP));
  const detail = paragraph(words.detail, DETAIL, COLUMN - left);
  const spare = COLUMN - left - name.width - (figure.width && figure.width + GAP) - GAP;
  const isBeside =
    name.height === NAME.step && detail.height === DETAIL.step && detail.width <= spare;
  const first = Math.max(name.height, figure.height);
  const height = first + (isBeside ? 0 : detail.height) + 13;
  const paint = (pen, x, y) => {
    score.paint(pen, x, y + 6);
    name.paint(pen, x + left, y + 6);
    figure.paint(pen, x + COLUMN - figure.width, y + 6);
    if (isBeside) detail.paint(pen, x + left + name.width + GAP, y + 10);
    else detail.paint(pen, x + left, y + 6 + first);
    bar(pen, LINE, x, y + height - 1, COLUMN, 1);
  };
  return { height, paint };
}

// Names line up behind the scores, but one wide score, as of a split trait, does not push them all.
function sectionRows({ heading: title, rows }) {
  const widths = rows.map(({ score }) => widthOf(score, FIGURE)).filter(Boolean);
  const usual = widths.filter((width) => width < 1.5 * Math.min(...widths));
  const indent = usual.length ? Math.max(...usual) + GAP : 0;
  return rows.map((words, at) => ({ ...row(words, indent), title, isFirst: at === 0 }));
}

const heightOf = (blocks) => blocks.reduce((sum, { height }) => sum + height, 0);

function inColumns(rows, count) {
  const columns = [[]];
  let left = heightOf(rows) + rows.filter(({ isFirst }) => isFirst).length * heading("A").height;
  let share = left / count;
  for (const block of rows) {
    const filled = heightOf(columns.at(-1));
    if (columns.length < count && filled && filled + block.height / 2 > share) {
      left += heading("A").height - filled;
      share = left / (count - columns.length);
      columns.push([]);
    }
    const column = columns.at(-1);
    if (block.isFirst) column.push(heading(block.title));
    else if (!column.length) column.push(heading(`${block.title}, continued`));
    column.push(block);
  }
  return columns;
}

function laidOut(words, face) {
  const rows = words.sections.flatMap(sectionRows);
  for (let count = 1; ; count += 1) {
    const columns = inColumns(rows, count);
    const inner = columns.length * (COLUMN + GUTTER) - GUTTER;
    const top = [head(words, face, inner), vitals(words.vitals, inner)];
    const width = inner + 2 * MARGIN;
    const height = heightOf(top) + Math.max(...columns.map(heightOf)) + 2 * MARGIN + BRAND.step;
    if (height <= width * TALLEST_SHAPE || count === MOST_COLUMNS)
      return { top, columns, width, height };
  }
}

function paintDown(pen, blocks, x, top) {
  let y = top;
  for (const block of blocks) {
    block.paint(pen, x, y);
    y += block.height;
  }
}

async function portraitAt(address) {
  if (!address) return null;
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  return image;
}

// `words` is what traitsheet.sharing.picture gives. Resolves to a canvas.
export async function drawPicture(words, { portrait, initials, tint }) {
  const letters = JSON.stringify(words) + initials;
  const fonts = [TITLE, NAME, FIGURE].map(({ font }) => document.fonts.load(font, letters));
  const [image] = await Promise.all([portraitAt(portrait), Promise.allSettled(fonts)]);
  const { top, columns, width, height } = laidOut(words, { image, initials, tint });
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: width * scale, height: height * scale });
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  bar(pen, PAPER, 0, 0, width, height);
  Object.assign(pen, { strokeStyle: SCARLET, lineWidth: 2 });
  pen.strokeRect(10, 10, width - 20, height - 20);
  Object.assign(pen, { strokeStyle: LINE, lineWidth: 1 });
  pen.strokeRect(15, 15, width - 30, height - 30);
  paintDown(pen, top, MARGIN, MARGIN);
  for (const [at, column] of columns.entries()) {
    paintDown(pen, column, MARGIN + at * (COLUMN + GUTTER), MARGIN + heightOf(top));
  }
  const brand = paragraph("Traitsheet", BRAND, Infinity);
  brand.paint(pen, (width - brand.width) / 2, height - MARGIN - 10);
  return canvas;
}
