// Pictures of the presets on the current sprite. Only what is in sight is shot, one preset at a
// time, and once: a still at first, and the film when it is pointed at.

import { useEffect, useState } from 'react';
import type { Preset } from '../../engine/engine';
import { subjectOf } from '../../state/preview';
import { setPixelArt } from '../../state/stock';
import { engine, projectOf, useEditor } from '../../state/store';
import { synced } from '../../state/sync';

const side = Math.round(104 * Math.min(devicePixelRatio, 2));
const stillCandidates = 5;
const filmFrames = 16;
/** Between two presets, so that the preview keeps playing while their programs compile. */
const breakMilliseconds = 30;

/** The frame in which the effect shows most, while enough of the actor is left to recognise. */
function posterOf(frames: ImageData[]): ImageData | undefined {
  const coverage = frames.map(({ data }) =>
    data.reduce((sum, byte, index) => (index % 4 === 3 ? sum + byte : sum), 0),
  );
  const fullest = Math.max(...coverage, 1);
  const distances = coverage.map(
    (covered, index) =>
      Math.abs((index + 0.5) / frames.length - 0.35) + Math.max(0, 0.6 - covered / fullest) * 4,
  );
  return frames[distances.indexOf(Math.min(...distances))];
}

let shooting = Promise.resolve();

export interface Shots {
  still?: ImageData | undefined;
  film?: ImageData[] | undefined;
}

/** By preset, for the sprite that `shotsFor` describes. They outlast a search. */
const shots = new Map<string, Shots>();
let shotsFor: unknown[] = [];

export function useShots({ name, source }: Preset, isInSight: boolean, wantsFilm: boolean): Shots {
  const [shown, setShown] = useState(shots.get(name) ?? {});
  const art = useEditor((state) =>
    projectOf(state).files.get(state.spriteInfo?.files.at(-1)?.key ?? ''),
  );
  const sprite = useEditor(
    (state) => `${projectOf(state).sprite} ${JSON.stringify(projectOf(state).grid)}`,
  );
  const frame = useEditor((state) => subjectOf(state, 'sprite').frame);
  const isPixelArt = useEditor((state) => state.info?.pixelArt ?? false);
  const subject = [art, sprite, frame, isPixelArt];
  useEffect(() => {
    if (subject.some((part, index) => part !== shotsFor[index])) {
      shots.clear();
      shotsFor = subject;
    }
    const known = shots.get(name);
    if (known && (known.film || !wantsFilm)) {
      setShown(known);
      return;
    }
    let isWanted = isInSight && art !== undefined;
    const shoot = async () => {
      await new Promise((resolve) => setTimeout(resolve, breakMilliseconds));
      await synced();
      const count = wantsFilm ? filmFrames : stillCandidates;
      const frames =
        isWanted &&
        engine.thumbnails(setPixelArt(source, isPixelArt), { clip: name, frame }, side, count);
      if (frames && frames.ok) {
        const made = {
          still: known?.still ?? posterOf(frames.value),
          film: wantsFilm ? frames.value : undefined,
        };
        shots.set(name, made);
        setShown(made);
      }
    };
    if (wantsFilm) {
      // What is pointed at does not wait its turn.
      shoot().catch(reportError);
    } else {
      shooting = shooting.then(() => (isWanted ? shoot() : undefined)).catch(reportError);
    }
    return () => {
      isWanted = false;
    };
  }, [name, isInSight, wantsFilm, ...subject]);
  return shown;
}
