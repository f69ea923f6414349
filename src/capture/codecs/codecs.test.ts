import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { unpackLz4 } from "./lz4.ts";
import { unpackLzfse } from "./lzfse.ts";

const sequence = (length) =>
  new Uint8Array(
    Uint16Array.from({ length }, (_, i) => 1000 + (i % 64) * ((i >> 9) % 3) + ((i * i) % 7 ? 0 : i % 5))
      .buffer,
  );

// `sequence`, as Apple's and LZ4's own encoders pack it.
describe.each([
  [
    "LZFSE's LZVN block",
    unpackLzfse,
    700,
    "YnZ4bngFAAD3AAAAmALoA/ZoDOrzzugD7PfO6APp987oA+v3OAL2OEbw//D/8P/wZ0Ai6UAY6+ftA/ED7wPwAAbgB/ID8wP0A/UD9gP3A/gD+QP6A/sD/gP9AATv/wMABAEEAgQHBAQEBQQGAAjlCAQJBAsAAu8MBA0EDgQPBBAEFAQSBBMABuAHFQQWBBcEGAQZBBoEGwQcBB0EHgQhBCAABOwiBCMEJAQlBCoEJwQ4gM7uA+73bvf3bvzzzgQEA/fODQQK984RBBH3bhr3bh/zzicEJvfO8APt92kA9PVogP33bgLzzgoECffOEwQQ92kAF/VogCD04QQGAAAAAAAAAGJ2eCQ=",
  ],
  [
    "LZFSE's entropy-coded block",
    unpackLzfse,
    2500,
    "YnZ4MogTAADAAfATANoAYD/nwPTPbAEAvgAAADZkgAM3P0EmIAAAoABDozf72ougv4ELAAGACI8B+Az4C/AB3KrA1ZUAAAAAAABc7LMf4rNZFxdn+2JfXJxdXFysi4t9sffFzd4Xe1/si71vbvZaO4tFskgWi8XKIllskpVFslisrCRJWCSLJAkBAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAC5u9s3Fxb642RfrZt1cXKy9L/bNAgAAYPBb57q6xtIYK3szdwN4VGOJhh5o+6vz468fqhA50nEM4grx3ngpdHORD+fTlJthVUlGUhLJ8iLRTUxbrZeBfNNHbWR8v8V++NuMMOD4XRUV8PLyIjSpZyLhITw5PruobhIHsMsMDC3BiYIj3vhswBZIMxhbliJJQdaxjFR0EUID8y8/erVb71zdZUddc8g1yzdd1RYba6edojSo3jhpxmyBotSEWuwoNnSNZ5MpSLskbFauxrjXx3kSDL9q8FOCxsz0kqb5XVfAUWqDeMM1nENtmFfY9FUEppTSX9JGZSQsiEOGWm3CQPfFJTccDDvgr9teTBdp3YztsvUKVCZKjQT1kw9duHhRyILFQjVqbFIivUodWb6qjB7xT93ppmc2pXxSyWDS2EoSO4nhgoTsc0E2yWhlmCHmDST8Z24AAAAAAAAAAAAAIAzCYAQkEGIRPAQDyEc8hCJ4CAaQj3gIRfAQDCAf8RCK4CFkAaIRC7FCgo/Yj8DQDnEQOSEUAOmIhVgOIQBIRywEJoYQA6QbICYCQ0I8QrAEt4UwA4EzIVpCEAS3hTDDB4EMQpUxwdNC+OCDQAahypjgaSF8GIbnpmTcCNl/ClFXaaWX2BOC6AQ3wRDyEQ+hCB6CAeQjHkIRPAQDyEc8hCJ4CAaQj3gIRfAQDCAf8RCK4DGQSXTEQPCMZBI9MRCHCCBCAFEQC3GIACIEEMVV9CcSEagTGdx3yZCC2Rmr6FzSjD7qiIILkpOy4IloWzx0CR9gG4hFAmfiEwehCB6CQeQjHkIRPAQDyEc8hCJ4CAaQj3gIRfAQDCAf8RAqJPgI5pGLeAhF8BjIJDqMmAlen7xERwziMAKIEECUxEIcIIAIAURxFf2JRATqgl+Kzu2MVTTJEdo1aiflGh/q108imMsBYnZ4JA==",
  ],
  [
    "an LZ4 block",
    unpackLz4,
    700,
    "KOgDAgAZ6g4AGewOABnpDgAZ6w4ACgIAD0YA////nvZv6QPqA+sD7APtA/ED7wPwA/ED8gPzA/QD9QP2A/cD+AP5A/oD+wP+A/0D/gP/AwAEAQQCBAcEBAQFBAYEBwQIBAkECwQLBAwEDQQOBA8EEAQUBBIEEwQUBBUEFgQXBBgEGQQaBBsEHAQdBB4EIQQgBCEEIgQjBCQEJQQqBCcEgAA37gPugAAb94AAF/yAADcEBAOAADcNBAqAADcRBBGAABsagAAXH4AANycEJoAAN/AD7YAAGfQAARv9gAAXAoAANwoECYAANxMEEIAAGRcAARQggABQBCIEIwQ=",
  ],
])("%s", (_, unpack, length, base64) => {
  const packed = new Uint8Array(Buffer.from(base64, "base64"));

  test("unpacks exactly, and never past its room", () => {
    expect(unpack(packed, 2 * length)).toEqual(sequence(length));
    expect(() => unpack(packed, 2 * length - 1)).toThrow(/too many bytes/);
  });

  test("with any byte changed and any end cut off, ends with bytes or its own error", () => {
    const place = fc.noBias(fc.nat(packed.length - 1));
    const property = fc.property(place, fc.nat(255), fc.option(place, { freq: 2 }), (at, value, end) => {
      try {
        unpack(packed.with(at, value).subarray(0, end ?? undefined), 2 * length);
      } catch (error) {
        expect(error.constructor).toBe(Error);
      }
    });
    fc.assert(property, { seed: 6, numRuns: 500 });
  });
});
