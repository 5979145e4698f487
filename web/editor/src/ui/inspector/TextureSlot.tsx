import { Dices, FolderOpen } from 'lucide-react';
import { useDeferredValue, useMemo } from 'react';
import * as aria from 'react-aria-components';
import { paramName, type ParamRef } from '../../document/material';
import { baseName, pathsOfKind } from '../../document/project';
import { isTable, type Table, type Toml } from '../../document/toml';
import type { NoiseRecipe } from '../../engine/engine';
import { chooseFiles } from '../../files/open';
import { engine, projectOf, useEditor } from '../../state/store';
import { Choice, Field, Flyout, IconButton, Pixels } from '../controls/basic';
import { FileImage } from '../controls/FileImage';
import { NumberInput, NumberSlider } from '../controls/number';
import { titleOf } from '../words';

interface Props {
  label: string;
  target: ParamRef;
  /** Noise can be generated. An image can only come from a file. */
  isNoise: boolean;
  value: Toml | undefined;
  onChange: (value: Toml, gesture?: string) => void;
}

const noiseSizes = [32, 64, 128, 256, 512, 1024];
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

function recipeOf(value: Toml | undefined): NoiseRecipe | undefined {
  return isTable(value) ? { ...engine.defaultNoise, ...value } : undefined;
}

function NoiseDesigner({ value, onChange }: Props) {
  const recipe = recipeOf(value);
  const change = (part: Table, gesture?: string) =>
    onChange({ ...(isTable(value) ? value : {}), ...part }, gesture);
  return (
    <>
      {recipe && (
        <div className="noise-tile">
          <NoiseSwatch recipe={recipe} />
        </div>
      )}
      <aria.RadioGroup
        className="tiles"
        aria-label="Kind of noise"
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
          <Field label="Cells">
            <NumberSlider
              label="Cells"
              value={recipe.cells}
              min={1}
              max={Math.max(32, recipe.cells)}
              isWhole
              onChange={(cells, gesture) => change({ cells }, gesture)}
            />
          </Field>
          <Field label="Octaves">
            <NumberSlider
              label="Octaves"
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
          <Field label="Seed">
            <div className="inline">
              <NumberInput
                label="Seed"
                value={recipe.seed}
                min={0}
                max={2 ** 32 - 1}
                isWhole
                onChange={(seed) => change({ seed })}
              />
              <IconButton
                icon={Dices}
                label="Another seed"
                onPress={() => change({ seed: Math.floor(Math.random() * randomSeeds) })}
              />
            </div>
          </Field>
          <Field label="Size">
            <Choice
              label="Size"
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
  const { label, target, isNoise, value, onChange } = props;
  const files = useEditor((state) => projectOf(state).files);
  const recipe = recipeOf(value);
  const path = typeof value === 'string' ? baseName(value) : undefined;
  const summary = path ?? (recipe && `${titleOf(String(recipe.kind))} noise`);
  const trigger = (
    <aria.Button
      className="well"
      aria-label={`${label}: ${summary ?? 'none'}`}
      data-slot={paramName(target)}
    >
      {recipe && <NoiseSwatch recipe={{ ...recipe, size: swatchSize }} />}
      {path !== undefined && <FileImage bytes={files.get(path)} />}
      <span className={summary ? 'ellipsis' : 'faint'}>{summary ?? 'None'}</span>
    </aria.Button>
  );
  return (
    <Flyout trigger={trigger} title={label} placement="left">
      {isNoise && <NoiseDesigner {...props} />}
      {isNoise && <h3 className="caption">Or an image</h3>}
      <aria.RadioGroup
        className="tiles"
        aria-label="Image"
        orientation="horizontal"
        value={path ?? null}
        onChange={onChange}
      >
        {pathsOfKind(files, 'image').map((image) => (
          <aria.Radio key={image} value={image} className="tile">
            <FileImage bytes={files.get(image)} />
            <span className="ellipsis">{image}</span>
          </aria.Radio>
        ))}
      </aria.RadioGroup>
      <aria.Button className="button" onPress={() => chooseFiles(target)}>
        <FolderOpen />
        Choose a file…
      </aria.Button>
    </Flyout>
  );
}
