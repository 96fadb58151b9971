// A client of the Specs in examples/specs. Each @ts-expect-error marks a mistake that the types must catch.
import createClient from "openapi-fetch";
import type { components, paths } from "./specs-api.js";

export const mistakes: components["schemas"]["invoice.request"][] = [
  // @ts-expect-error cents is a number
  { source: { id: 1, cents: "ten" } },
  // @ts-expect-error the source is needed
  {},
  // @ts-expect-error the Spec fixes the target
  { source: { id: 1, cents: 1 }, target: {} },
];

export async function callSpecs(baseUrl: string) {
  const client = createClient<paths>({ baseUrl });
  const one = await client.POST("/v1/specs/invoice", { body: { source: { id: 7, cents: 1000 } } });
  const tax: number | undefined = one.data?.target.tax;

  const items = [{ source: { id: 8, cents: 200 } }, { source: { id: 9, cents: -1 } }];
  const batch = await client.POST("/v1/specs/invoice/batch", { body: { items } });
  const outcomes = batch.data?.results.map((result) => ("error" in result ? result.error.code : result.target.tax));

  const scaled = await client.POST("/v1/specs/scale-web", {
    body: {
      source: { team: "shop", overrides: { spec: { replicas: 3 } } },
      target: { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" } },
    },
  });
  return [tax, outcomes, scaled.data?.target?.metadata?.name];
}
