// A slider and a field for each number of each parameter that the effect declares.
import type { EffectParameter } from "mote-particles";
import { byId, element } from "./dom";
import type { Player } from "./player";

const mostShown = 32;

function rangeOf({ default: initial, range }: EffectParameter): [number, number] {
  if (range && range[0] < range[1]) return range;
  const reach = 2 * Math.max(...initial.map(Math.abs)) || 1;
  return [initial.length > 1 || initial.some((value) => value < 0) ? -reach : 0, reach];
}

function controlsFor(parameter: EffectParameter, player: Player): HTMLElement {
  const { name, default: initial } = parameter;
  const kept = player.parameters.get(name);
  const values = [...(kept?.length === initial.length ? kept : initial)];
  const [min, max] = rangeOf(parameter);
  const controls = values.map((value, index) => {
    const ariaLabel = values.length > 1 ? `${name} ${"xyzw".charAt(index)}` : name;
    const slider = element("input", {
      type: "range",
      min: `${min}`,
      max: `${max}`,
      step: `${(max - min) / 200}`,
      ariaLabel,
    });
    const field = element("input", { type: "number", step: "any", ariaLabel: `${ariaLabel} as a number` });
    slider.value = field.value = `${Number(value.toPrecision(6))}`;
    const follow = (from: HTMLInputElement, other: HTMLInputElement): void => {
      from.oninput = () => {
        if (!(Math.abs(from.valueAsNumber) <= 1e9)) return;
        values[index] = from.valueAsNumber;
        other.value = `${Number(from.valueAsNumber.toPrecision(4))}`;
        player.setParameter(name, [...values]);
      };
    };
    follow(slider, field);
    follow(field, slider);
    return element("span", {}, slider, field);
  });
  return element("div", {}, element("b", {}, name), ...controls);
}

export function showParameters(parameters: readonly EffectParameter[], player: Player): void {
  const panel = byId("parameters", HTMLElement);
  panel.replaceChildren(...parameters.slice(0, mostShown).map((parameter) => controlsFor(parameter, player)));
  panel.hidden = parameters.length === 0;
}
