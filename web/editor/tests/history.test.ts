import { expect, test } from 'vitest';
import {
  endGesture,
  historyLimit,
  record,
  redo,
  startHistory,
  undo,
} from '../src/document/history';

test('undo and redo walk the steps, and stop at the ends', () => {
  const history = record(record(startHistory('a'), 'b'), 'c');
  expect(undo(history).present).toBe('b');
  expect(undo(undo(undo(history))).present).toBe('a');
  expect(redo(redo(undo(history))).present).toBe('c');
});

test('a new step drops what was undone', () => {
  const history = record(undo(record(startHistory('a'), 'b')), 'c');
  expect(history).toMatchObject({ past: ['a'], present: 'c', future: [] });
});

test('a drag is one step, and the next drag another', () => {
  const dragged = record(record(startHistory(0), 1, 'drag'), 2, 'drag');
  expect(dragged.past).toEqual([0]);
  expect(record(endGesture(dragged), 3, 'drag').past).toEqual([0, 2]);
  expect(record(undo(dragged), 3, 'drag').past).toEqual([0]);
});

test('the oldest steps are forgotten', () => {
  let history = startHistory(0);
  for (let step = 1; step <= historyLimit + 5; ++step) {
    history = record(history, step);
  }
  expect([history.past.length, history.past[0]]).toEqual([historyLimit, 5]);
});
