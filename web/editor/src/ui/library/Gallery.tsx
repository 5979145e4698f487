import { useEffect, useState } from 'react';
import * as aria from 'react-aria-components';
import type { Preset } from '../../engine/engine';
import { isUntouched, mergePreset, setPixelArt, startFromPreset } from '../../state/actions';
import { subjectOf } from '../../state/preview';
import { engine, getState, projectOf, useEditor } from '../../state/store';
import { synced } from '../../state/sync';
import { Modal, Pixels } from '../controls/basic';
import { titleOf } from '../words';

const side = Math.round(104 * Math.min(devicePixelRatio, 2));
const frameCount = 12;
const frameMilliseconds = 90;
/** Between two presets, so that the preview keeps playing while their programs compile. */
const breakMilliseconds = 30;

interface Film {
  frames: ImageData[];
  /** The one to show at rest. */
  poster: number;
}

/** The frame in which the effect shows most, while enough of the actor is left to recognise. */
function posterOf(frames: ImageData[]): number {
  const coverage = frames.map(({ data }) =>
    data.reduce((sum, byte, index) => (index % 4 === 3 ? sum + byte : sum), 0),
  );
  const fullest = Math.max(...coverage, 1);
  const distances = coverage.map(
    (covered, index) =>
      Math.abs(index / frames.length - 0.4) + Math.max(0, 0.6 - covered / fullest) * 4,
  );
  return distances.indexOf(Math.min(...distances));
}

/** Films every preset on the current sprite, one at a time. */
function useFilms(): ReadonlyMap<string, Film> {
  const [films, setFilms] = useState(new Map<string, Film>());
  const sprite = useEditor((state) => projectOf(state).files.get(projectOf(state).sprite));
  const isPixelArt = useEditor((state) => state.info?.pixelArt ?? false);
  useEffect(() => {
    let isStale = false;
    const shoot = async () => {
      for (const { name, source } of engine.presets) {
        await new Promise((resolve) => setTimeout(resolve, breakMilliseconds));
        await synced();
        if (isStale) {
          return;
        }
        const { frame } = subjectOf(getState(), 'sprite');
        const frames = engine.thumbnails(
          setPixelArt(source, isPixelArt),
          { clip: name, frame },
          side,
          frameCount,
        );
        if (frames.ok) {
          setFilms((previous) =>
            new Map(previous).set(name, { frames: frames.value, poster: posterOf(frames.value) }),
          );
        }
      }
    };
    void shoot();
    return () => {
      isStale = true;
    };
  }, [sprite, isPixelArt]);
  return films;
}

function Thumbnail({ film, isPlaying }: { film: Film | undefined; isPlaying: boolean }) {
  const [step, setStep] = useState(0);
  useEffect(() => {
    const timer = isPlaying
      ? setInterval(() => setStep((previous) => previous + 1), frameMilliseconds)
      : undefined;
    return () => clearInterval(timer);
  }, [isPlaying]);
  return (
    <Pixels
      className="thumbnail"
      image={film?.frames[isPlaying ? step % film.frames.length : film.poster]}
    />
  );
}

function AddOrReplace({ preset, onClose }: { preset: Preset; onClose: () => void }) {
  return (
    <Modal title={titleOf(preset.name)} onClose={onClose}>
      <p>{preset.help}</p>
      <p className="hint">
        You have changed this material. Add the preset to it as another clip, or start again from
        the preset alone?
      </p>
      <div className="actions">
        <aria.Button className="button quiet" slot="close">
          Cancel
        </aria.Button>
        <aria.Button className="button" slot="close" onPress={() => startFromPreset(preset.name)}>
          Start again
        </aria.Button>
        <aria.Button
          className="button primary"
          slot="close"
          autoFocus
          onPress={() => mergePreset(preset.name)}
        >
          Add to material
        </aria.Button>
      </div>
    </Modal>
  );
}

export function Gallery() {
  const films = useFilms();
  const text = useEditor((state) => projectOf(state).text);
  const [asking, setAsking] = useState<Preset>();
  return (
    <>
      <aria.ListBox className="gallery" aria-label="Presets" layout="grid">
        {engine.presets.map((preset) => (
          <aria.ListBoxItem
            key={preset.name}
            className={text === preset.source ? 'preset current' : 'preset'}
            textValue={preset.name}
            onAction={() => (isUntouched() ? startFromPreset(preset.name) : setAsking(preset))}
          >
            {({ isHovered, isFocusVisible }) => (
              <div title={preset.help}>
                <Thumbnail film={films.get(preset.name)} isPlaying={isHovered || isFocusVisible} />
                <span className="ellipsis">{titleOf(preset.name)}</span>
              </div>
            )}
          </aria.ListBoxItem>
        ))}
      </aria.ListBox>
      {asking && <AddOrReplace preset={asking} onClose={() => setAsking(undefined)} />}
    </>
  );
}
