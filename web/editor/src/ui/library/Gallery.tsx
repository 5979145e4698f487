import { useEffect, useRef, useState } from 'react';
import * as aria from 'react-aria-components';
import type { Preset } from '../../engine/engine';
import { isUntouched, mergePreset, setPixelArt, startFromPreset } from '../../state/actions';
import { subjectOf } from '../../state/preview';
import { engine, projectOf, useEditor } from '../../state/store';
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

let filming = Promise.resolve();

/** The preset on the current sprite. Only presets in sight are filmed, one at a time. */
function useFilm({ name, source }: Preset, isInSight: boolean): Film | undefined {
  const [film, setFilm] = useState<Film>();
  const sprite = useEditor((state) => projectOf(state).files.get(projectOf(state).sprite));
  const grid = useEditor((state) => projectOf(state).grid);
  const frame = useEditor((state) => subjectOf(state, 'sprite').frame);
  const isPixelArt = useEditor((state) => state.info?.pixelArt ?? false);
  useEffect(() => {
    let isWanted = isInSight;
    const shoot = async () => {
      await new Promise((resolve) => setTimeout(resolve, breakMilliseconds));
      await synced();
      const frames =
        isWanted &&
        engine.thumbnails(setPixelArt(source, isPixelArt), { clip: name, frame }, side, frameCount);
      if (frames && frames.ok) {
        setFilm({ frames: frames.value, poster: posterOf(frames.value) });
      }
    };
    filming = filming.then(() => (isWanted ? shoot() : undefined)).catch(reportError);
    return () => {
      isWanted = false;
    };
  }, [name, source, isInSight, sprite, grid, frame, isPixelArt]);
  return film;
}

function PresetCard({ preset, isPlaying }: { preset: Preset; isPlaying: boolean }) {
  const card = useRef<HTMLDivElement>(null);
  const [isInSight, setInSight] = useState(false);
  const film = useFilm(preset, isInSight);
  const [step, setStep] = useState(0);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setInSight(entries.at(-1)?.isIntersecting ?? false),
    );
    if (card.current) {
      observer.observe(card.current);
    }
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    const timer = isPlaying
      ? setInterval(() => setStep((previous) => previous + 1), frameMilliseconds)
      : undefined;
    return () => clearInterval(timer);
  }, [isPlaying]);
  return (
    <div ref={card} title={preset.help}>
      <Pixels
        className="thumbnail"
        image={film?.frames[isPlaying ? step % film.frames.length : film.poster]}
      />
      <span className="ellipsis">{titleOf(preset.name)}</span>
    </div>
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
  const text = useEditor((state) => projectOf(state).text);
  const [asking, setAsking] = useState<Preset>();
  const item = (preset: Preset) => (
    <aria.ListBoxItem
      key={preset.name}
      className={text === preset.source ? 'preset current' : 'preset'}
      textValue={preset.name}
      onAction={() => (isUntouched() ? startFromPreset(preset.name) : setAsking(preset))}
    >
      {({ isHovered, isFocusVisible }) => (
        <PresetCard preset={preset} isPlaying={isHovered || isFocusVisible} />
      )}
    </aria.ListBoxItem>
  );
  return (
    <>
      <aria.ListBox className="gallery" aria-label="Presets" layout="grid">
        {engine.families.map((family) => (
          <aria.ListBoxSection key={family} className="family">
            <aria.Header className="caption">{titleOf(family)}</aria.Header>
            {engine.presets.filter((preset) => preset.family === family).map(item)}
          </aria.ListBoxSection>
        ))}
      </aria.ListBox>
      {asking && <AddOrReplace preset={asking} onClose={() => setAsking(undefined)} />}
    </>
  );
}
