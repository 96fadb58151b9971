// A client of the general API. Each @ts-expect-error marks a mistake that the types must catch.
import createClient from "openapi-fetch";
import type { components, paths } from "./general-api.js";

type Steps = components["schemas"]["StepList"];

const spec: Steps = [
  { fromFieldPath: "region", toFieldPath: "spec.region" },
  { type: "Set", where: { name: "app" }, toFieldPath: "image", value: "shop:2" },
  { type: "SearchReplace", byPath: "spec.tier", putValue: "gold" },
];

export const mistakes: Steps = [
  // @ts-expect-error byPath belongs to SearchReplace
  { type: "Set", toFieldPath: "a", value: 1, byPath: "a" },
  // @ts-expect-error an Assert needs its expression
  { type: "Assert", message: "never" },
  // @ts-expect-error there is no such type
  { type: "Delete", fieldPath: "a" },
];

export async function callGeneral(baseUrl: string) {
  const { data, error } = await createClient<paths>({ baseUrl }).POST("/v1/patch", {
    params: { query: { trace: "none" } },
    body: { source: { region: "eu" }, target: { spec: { tier: "free", containers: [{ name: "app" }] } }, spec },
  });
  return data?.target ?? error?.detail;
}
