// The colours that a player can give the states, as #rrggbb.

export const palette = {
  red: "#e53935",
  orange: "#fb8c00",
  yellow: "#fdd835",
  green: "#43a047",
  teal: "#26c6da",
  blue: "#1e66e5",
  purple: "#8e44c9",
  pink: "#f48fb1",
  brown: "#795548",
  white: "#f1f3f9",
  grey: "#8a90a0",
  black: "#333c55",
};

const channels = (colour: string) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);

export const parseColours = (text: string | undefined) =>
  text?.split(",").map((colour) => `#${colour.toLowerCase()}`) ?? [];
export const formatColours = (colours: string[]) => colours.map((colour) => colour.slice(1)).join(",");

/** Whether white is easier to read on it than the page's darkest ink. */
export function isDark(colour: string): boolean {
  const [red = 0, green = 0, blue = 0] = channels(colour).map((channel) => channel ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.2;
}

// Each name reaches up to this hue, in degrees.
const hueNames = [
  [15, "red"],
  [40, "orange"],
  [70, "yellow"],
  [165, "green"],
  [195, "teal"],
  [250, "blue"],
  [295, "purple"],
  [345, "pink"],
] as const;

export function colourName(colour: string): string {
  const own = Object.entries(palette).find(([, value]) => value === colour);
  if (own) return own[0];
  const [red = 0, green = 0, blue = 0] = channels(colour);
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (most - least < 0.15) return most > 0.8 ? "white" : most > 0.35 ? "grey" : "black";
  const hue = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  const name = hueNames.find(([upTo]) => hue < upTo)?.[1] ?? "red";
  if (name === "orange" && most < 0.65) return "brown";
  return name === "red" && least > 0.55 ? "pink" : name;
}
