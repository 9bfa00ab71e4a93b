// How typed answers are marked, on the page and in the grader.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { SheetQuestion } from "../../scripts/messages";
import { Entries } from "../../scripts/progress/entries";
import { number, text } from "../../scripts/questions/kinds";
import { questionResult } from "../../scripts/questions/score";

const accepted = (value: number, typed: string[], tolerance = 0) =>
  typed.filter((x) => number.isRight?.({ value, tolerance }, [x]));

test("a mixed number is a sum, and its digits are not run together", () => {
  const typed = ["1 1/2", "1½", "1 ½", "1 1 / 2"];
  assert.deepEqual(accepted(1.5, typed), typed);
  assert.deepEqual(accepted(5.5, typed), []);
  assert.deepEqual(accepted(-2.25, ["-2 1/4", "−2¼", "2 1/4"]), ["-2 1/4", "−2¼"]);
  assert.deepEqual(accepted(0.125, ["12 1/2 %", "⅛", "1 000/8 000"]).length, 3);
});

test("an exponent is not read as one more digit", () => {
  for (const typed of ["10²", "2¹⁰", "5⁴"]) assert.equal(number.objection([typed]), "number");
});

test("a percent sign may be the unit of an answer that is too large to be a share", () => {
  assert.deepEqual(accepted(34, ["34%", "34 ％", "0.34", "35%"]), ["34%", "34 ％"]);
  assert.deepEqual(accepted(1.5, ["150%", "150"]), ["150%"]);
  assert.deepEqual(accepted(0.34, ["34%", "0.34%", "34"]), ["34%"]);
  assert.deepEqual(accepted(1, ["100%", "1%"]), ["100%"]);
});

test("rounding error is forgiven, but being off by one is not", () => {
  assert.deepEqual(accepted(2 ** 40, ["1099511627775", "1099511627776"]), ["1099511627776"]);
  assert.deepEqual(accepted(3, ["0.3/0.1"]), ["0.3/0.1"]);
  assert.deepEqual(accepted(0.3, ["0.2", "0.4", "0.401"], 0.1), ["0.2", "0.4"]);
  assert.deepEqual(accepted(6e23, ["5.94e23", "6.06e23"], 6e21), ["5.94e23", "6.06e23"]);
});

test("a text is the same with the punctuation that a keyboard or the build puts in", () => {
  const isRight = (key: string, typed: string) => text.isRight?.({ texts: [key] }, [typed]);
  assert.ok(isRight("1,234,567", "1234567"));
  assert.ok(isRight("100, 200", "100,200"));
  assert.ok(isRight('"a"', "“a”"));
  assert.ok(isRight("f′(x)", "f'(x)"));
  assert.ok(isRight("Cauchy—Schwarz", "cauchy-schwarz"));
  assert.ok(!isRight("1,2", "12"));
  assert.ok(!isRight("2, 100", "2100"));
  assert.ok(!isRight("1,2345", "12345"));
});

test("words that were typed before a question asked for a number have no result", () => {
  const question: SheetQuestion = {
    ...{ id: "q", kind: "number", points: 1, attempts: 0, variants: 1, options: [] },
    keys: [{ value: 4 }],
    sources: [{ folder: "a/en/q", stamps: ["now"] }],
  };
  const share = (typed: string) => {
    const entry = { version: 1, time: 1, response: [typed], correct: true, options: [] };
    return questionResult(question, new Entries(new Map([["answer/a/en/q/old", entry]])))?.share;
  };
  assert.deepEqual(["4", "5", "four"].map(share), [1, 0, undefined]);
});
