import { Dices, FolderOpen } from 'lucide-react';
import { useDeferredValue, useMemo } from 'react';
import * as aria from 'react-aria-components';
import { paramName, type ParamRef } from '../../document/material';
import { findFile } from '../../document/paths';
import { pathsOfKind } from '../../document/project';
import { isTable, type Table, type Toml } from '../../document/toml';
import type { NoiseRecipe, Setting } from '../../engine/engine';
import { chooseFiles } from '../../files/open';
import { engine, projectOf, useEditor } from '../../state/store';
import { t, titleOf } from '../../words';
import { Choice, Field, Flyout, IconButton, Pixels } from '../controls/basic';
import { FileImage } from '../controls/FileImage';
import { NumberInput, NumberSlider } from '../controls/number';

interface Props {
  label: string;
  target: ParamRef;
  /** Noise can be generated. An image can only come from a file. */
  isNoise: boolean;
  written: Toml | undefined;
  /** What the reader made of that, and of the defaults. */
  setting: Setting;
  onChange: (value: Toml, gesture?: string) => void;
}

const noiseSizes = [32, 64, 128, 256, 512, 1024];
const channels = ['r', 'g', 'b', 'a'];
const swatchSize = 64;
const randomSeeds = 10_000;

function NoiseSwatch({ recipe }: { recipe: NoiseRecipe }) {
  const json = useDeferredValue(JSON.stringify(recipe));
  const tile = useMemo(() => engine.noise(JSON.parse(json) as NoiseRecipe), [json]);
  return (
    <span className="swatch">
      <Pixels image={tile.ok ? tile.value : undefined} />
    </span>
  );
}

/** The keys of a written table that hold for a file as well as for generated noise. */
const sharedKeys = (written: Toml | undefined): Table =>
  isTable(written) ? { filter: written.filter } : {};

function NoiseDesigner({ written, setting, onChange }: Props) {
  const recipe = setting.noise;
  // A table replaces the whole of a default or of a file, so it has to say all that differs.
  const change = (part: Table, gesture?: string) => {
    const isRecipe = isTable(written) && written.path === undefined;
    const differing = Object.entries(recipe ?? {}).filter(
      ([key, value]) => value !== engine.defaultNoise[key as keyof NoiseRecipe],
    );
    const base = isRecipe ? written : { ...Object.fromEntries(differing), ...sharedKeys(written) };
    onChange({ ...base, ...part }, gesture);
  };
  return (
    <>
      {recipe && (
        <div className="noise-tile">
          <NoiseSwatch recipe={recipe} />
        </div>
      )}
      <aria.RadioGroup
        className="tiles"
        aria-label={t('Kind of noise')}
        orientation="horizontal"
        value={recipe?.kind ?? null}
        onChange={(kind) => change({ kind })}
      >
        {engine.noiseKinds.map((kind) => (
          <aria.Radio key={kind} value={kind} className="tile">
            <NoiseSwatch recipe={{ ...engine.defaultNoise, kind, size: swatchSize, octaves: 1 }} />
            {titleOf(kind)}
          </aria.Radio>
        ))}
      </aria.RadioGroup>
      {recipe && recipe.kind !== 'white' && (
        <>
          <Field label={t('Cells')}>
            <NumberSlider
              label={t('Cells')}
              value={recipe.cells}
              min={1}
              max={Math.max(32, recipe.cells)}
              isWhole
              onChange={(cells, gesture) => change({ cells }, gesture)}
            />
          </Field>
          <Field label={t('Octaves')}>
            <NumberSlider
              label={t('Octaves')}
              value={recipe.octaves}
              min={1}
              max={8}
              isWhole
              onChange={(octaves, gesture) => change({ octaves }, gesture)}
            />
          </Field>
        </>
      )}
      {recipe && (
        <>
          <Field label={t('Seed')}>
            <div className="inline">
              <NumberInput
                label={t('Seed')}
                value={recipe.seed}
                min={0}
                max={2 ** 32 - 1}
                isWhole
                onChange={(seed) => change({ seed })}
              />
              <IconButton
                icon={Dices}
                label={t('Another seed')}
                onPress={() => change({ seed: Math.floor(Math.random() * randomSeeds) })}
              />
            </div>
          </Field>
          <Field label={t('Size')}>
            <Choice
              label={t('Size')}
              value={String(recipe.size)}
              options={noiseSizes.map((size) => ({
                id: String(size),
                label: `${String(size)} px`,
              }))}
              onChange={(size) => change({ size: Number(size) })}
            />
          </Field>
        </>
      )}
    </>
  );
}

/** Files dropped on it are routed by `data-slot`; see DropTarget. */
export function TextureSlot(props: Props) {
  const { label, target, isNoise, written, setting, onChange } = props;
  const files = useEditor((state) => projectOf(state).files);
  const recipe = setting.noise;
  const path = setting.path && (findFile(files, setting.path) ?? setting.path);
  const summary = path ?? (recipe && t('{kind} noise', { kind: titleOf(recipe.kind) }));
  const table = isTable(written) && written.path !== undefined ? written : undefined;
  const choosePath = (chosen: string) => onChange(table ? { ...table, path: chosen } : chosen);
  const trigger = (
    <aria.Button
      className="well"
      aria-label={`${label}: ${summary ?? t('None')}`}
      data-slot={paramName(target)}
    >
      {recipe && <NoiseSwatch recipe={{ ...recipe, size: swatchSize }} />}
      {path !== undefined && <FileImage bytes={files.get(path)} />}
      <span className={summary ? 'ellipsis' : 'faint'}>{summary ?? t('None')}</span>
    </aria.Button>
  );
  return (
    <Flyout trigger={trigger} title={label} placement="left">
      {isNoise && <NoiseDesigner {...props} />}
      {isNoise && <h3 className="caption">{t('Or an image')}</h3>}
      <aria.RadioGroup
        className="tiles"
        aria-label={t('Image')}
        orientation="horizontal"
        value={path ?? null}
        onChange={choosePath}
      >
        {pathsOfKind(files, 'image').map((image) => (
          <aria.Radio key={image} value={image} className="tile">
            <FileImage bytes={files.get(image)} />
            <span className="ellipsis">{image}</span>
          </aria.Radio>
        ))}
      </aria.RadioGroup>
      {isNoise && setting.path !== undefined && (
        <Field label={t('Channel')}>
          <Choice
            label={t('Channel')}
            value={String(table?.channel ?? 'r').charAt(0)}
            options={channels.map((id) => ({ id, label: id.toUpperCase() }))}
            onChange={(channel) => onChange({ path: setting.path, ...table, channel })}
          />
        </Field>
      )}
      <aria.Button className="button" onPress={() => chooseFiles(target)}>
        <FolderOpen />
        {t('Choose a file…')}
      </aria.Button>
    </Flyout>
  );
}
