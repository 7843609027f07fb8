const STYLES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "opacity",
  "font",
  "text-anchor",
  "dominant-baseline",
];
const PIXELS_PER_CELL = 64;

/** The board as it is shown, as a PNG. */
export async function pictureOf(drawing: SVGSVGElement): Promise<Blob> {
  const canvas = new OffscreenCanvas(
    drawing.viewBox.baseVal.width * PIXELS_PER_CELL,
    drawing.viewBox.baseVal.height * PIXELS_PER_CELL,
  );
  const image = new Image();
  const text = new XMLSerializer().serializeToString(selfContained(drawing, canvas));
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/** Copies the drawing with its styles inlined, since an image cannot use the page's CSS. */
function selfContained(drawing: SVGSVGElement, size: OffscreenCanvas): SVGSVGElement {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const originals = drawing.querySelectorAll("*");
  copy.querySelectorAll<SVGElement>("*").forEach((shape, index) => {
    const style = getComputedStyle(originals[index] ?? shape);
    for (const name of STYLES.filter((name) => !shape.hasAttribute(name))) {
      shape.style.setProperty(name, style.getPropertyValue(name));
    }
  });
  copy.querySelector(".sight")?.remove();
  copy.setAttribute("width", String(size.width));
  copy.setAttribute("height", String(size.height));
  return copy;
}
