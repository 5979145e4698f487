import { useState } from 'react';
import { round } from '../../document/track';
import { bakeForms, type BakeOptions } from '../../engine/engine';
import { stemOf } from '../../document/paths';
import { exportBake } from '../../files/save';
import { subjectOf } from '../../state/preview';
import { getState, projectOf } from '../../state/store';
import { t, titleOf } from '../../words';
import { Choice, Field, Modal, SwitchRow } from '../controls/basic';
import { NumberInput } from '../controls/number';
import { AnimationList, ClipList } from './BakeLists';
import { ActorField, BakeActions, firstTarget, frameRates, NumberField, scales } from './baking';

const formNames: Record<BakeOptions['form'], string> = {
  aseprite: 'Aseprite JSON',
  phaser: 'Phaser',
  pixi: 'PixiJS',
  cocos: 'Cocos Creator',
  godot: 'Godot',
  gamemaker: 'GameMaker',
};
const longestSide = 4096;
const highestSeed = 2 ** 32 - 1;

type Settings = Omit<BakeOptions, 'name' | 'target' | 'clips' | 'angles'> & {
  /** For a model: evenly spread from `angle` on. */
  directions: number;
  angle: number;
};

/** Those of the last bake, for the next. */
let last: Settings = {
  form: 'aseprite',
  fps: 30,
  scale: 1,
  seed: 0,
  trim: false,
  keepPalette: false,
  directions: 1,
  angle: 35,
  elevation: 20,
  modelAnimations: [],
};

export function BakeDialog({ onClose }: { onClose: () => void }) {
  const [state] = useState(getState);
  const [target, setTarget] = useState(firstTarget(state));
  const [clips, setClips] = useState<BakeOptions['clips']>(
    state.clips.map(({ name }) => ({ name })),
  );
  const [settings, setSettings] = useState(last);
  const set = (change: Partial<Settings>) => setSettings((last = { ...settings, ...change }));
  const { frames, size, directions, angle, pixelsPerUnit } = settings;
  const isMesh = target === 'mesh';
  const animations = isMesh
    ? [...new Set(state.modelInfo?.animations.map(({ name }) => name))]
    : [];
  const modelAnimations = animations.filter((name) => settings.modelAnimations.includes(name));
  const bake = async () => {
    const { name, sprite, model = '' } = projectOf(state);
    await exportBake({
      ...settings,
      ...subjectOf(state, target),
      name: stemOf(isMesh ? model : sprite).replace(/[-_ ]*(%\d*d|\*)/, '') || name,
      target,
      clips,
      keepPalette: settings.keepPalette && !isMesh,
      modelAnimations,
      angles: Array.from({ length: isMesh ? directions : 0 }, (_, index) =>
        round((angle + (360 * index) / directions) % 360, 1),
      ),
    });
    onClose();
  };
  return (
    <Modal title={t('Bake for an engine')} isWide onClose={onClose}>
      <p className="hint">
        {t(
          'The actor keeps its own animations, and gains one for each clip. The engine needs no shaders.',
        )}
      </p>
      <div className="columns">
        <div>
          <ActorField value={target} onChange={setTarget} />
          <Field label={t('Engine')}>
            <Choice
              label={t('Engine')}
              value={settings.form}
              options={bakeForms.map((id) => ({ id, label: formNames[id] }))}
              onChange={(id) => set({ form: id as Settings['form'] })}
            />
          </Field>
          <h3 className="caption">{t('Clips')}</h3>
          <ClipList all={state.clips} value={clips} onChange={setClips} />
          {animations.length > 0 && (
            <>
              <h3 className="caption">{t("The model's animations")}</h3>
              <AnimationList
                all={animations}
                value={modelAnimations}
                onChange={(names) => set({ modelAnimations: names })}
              />
            </>
          )}
        </div>
        <div>
          <SwitchRow
            label={t('The same number of frames for each clip')}
            value={frames !== undefined}
            onChange={(on) => set({ frames: on ? 12 : undefined })}
          />
          {frames === undefined ? (
            <NumberField
              label={t('Frame rate')}
              value={settings.fps}
              {...frameRates}
              onChange={(fps) => set({ fps })}
            />
          ) : (
            <NumberField
              label={t('Frames')}
              value={frames}
              min={1}
              max={120}
              isWhole
              onChange={(count) => set({ frames: count })}
            />
          )}
          <NumberField
            label={t('Scale')}
            value={settings.scale}
            {...scales}
            onChange={(scale) => set({ scale })}
          />
          <Field label={t('Seed')}>
            <NumberInput
              label={t('Seed')}
              value={settings.seed}
              min={0}
              max={highestSeed}
              isWhole
              onChange={(seed) => set({ seed })}
            />
          </Field>
          <SwitchRow
            label={t('Cells of a fixed size')}
            value={size !== undefined}
            onChange={(on) => set({ size: on ? { width: 256, height: 256 } : undefined })}
          />
          {size && (
            <Field label={t('Size')}>
              <div className="inline">
                {(['width', 'height'] as const).map((side) => (
                  <NumberInput
                    key={side}
                    label={titleOf(side)}
                    value={size[side]}
                    min={1}
                    max={longestSide}
                    isWhole
                    onChange={(pixels) => set({ size: { ...size, [side]: pixels } })}
                  />
                ))}
              </div>
            </Field>
          )}
          <SwitchRow
            label={t('Trim clear borders')}
            value={settings.trim}
            onChange={(trim) => set({ trim })}
          />
          {isMesh ? (
            <>
              <NumberField
                label={t('Directions')}
                value={directions}
                min={1}
                max={16}
                isWhole
                onChange={(count) =>
                  set({ directions: count, angle: count > 1 && directions === 1 ? 0 : angle })
                }
              />
              <NumberField
                label={titleOf('angle')}
                value={angle}
                min={0}
                max={360}
                isWhole
                onChange={(degrees) => set({ angle: degrees })}
              />
              <NumberField
                label={t('Elevation')}
                value={settings.elevation}
                min={-90}
                max={90}
                isWhole
                onChange={(elevation) => set({ elevation })}
              />
              <SwitchRow
                label={t('One scale for all models')}
                value={pixelsPerUnit !== undefined}
                onChange={(on) => set({ pixelsPerUnit: on ? 64 : undefined })}
              />
              {pixelsPerUnit !== undefined && (
                <Field label={t('Pixels per unit')}>
                  <NumberInput
                    label={t('Pixels per unit')}
                    value={pixelsPerUnit}
                    min={1e-6}
                    max={1e6}
                    onChange={(pixels) => set({ pixelsPerUnit: pixels })}
                  />
                </Field>
              )}
            </>
          ) : (
            <SwitchRow
              label={t("Keep to the sprite's palette")}
              value={settings.keepPalette}
              onChange={(keepPalette) => set({ keepPalette })}
            />
          )}
        </div>
      </div>
      <BakeActions bake={bake} />
    </Modal>
  );
}
