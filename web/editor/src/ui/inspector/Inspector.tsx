import { Code, Plus, TriangleAlert } from 'lucide-react';
import { useMemo } from 'react';
import * as aria from 'react-aria-components';
import type { InstanceInfo } from '../../engine/engine';
import { addBuiltinEffect, addCustomEffect, showProblem } from '../../state/actions';
import { setPixelArt } from '../../state/stock';
import { clipOf, edit, engine, getState, useEditor } from '../../state/store';
import { helpOf, t, titleOf } from '../../words';
import { Command, Commands, Toggle } from '../controls/basic';
import { EffectCard } from './EffectCard';
import { HelpBar } from './HelpBar';

function AddEffect() {
  const trigger = (
    <aria.Button className="button">
      <Plus />
      {t('Add effect')}
    </aria.Button>
  );
  return (
    <Commands trigger={trigger} placement="bottom end">
      <Command
        icon={Code}
        label={t('Custom effect')}
        detail={t('Write your own in GLSL, from a template.')}
        onAction={addCustomEffect}
      />
      <aria.Separator />
      {engine.effects.map(({ name, file, help }) => (
        <Command
          key={name}
          label={titleOf(name)}
          detail={helpOf(file, help)}
          onAction={() => addBuiltinEffect(name)}
        />
      ))}
    </Commands>
  );
}

/** In a material with more effects than this, those that the clip leaves idle are folded. */
const mostUnfolded = 3;

/** The effects of the clip on the timeline come first, led by its namesake. Editing a track does not reorder them. */
function EffectCards({ instances }: { instances: InstanceInfo[] }) {
  const names = instances.map(({ name }) => name);
  const busy = useMemo(() => {
    const tracks = clipOf(getState())?.tracks ?? [];
    const isBusy = ({ name, settings }: InstanceInfo) =>
      tracks.some((track) => track.instance === name) || settings.amount?.numbers?.[0];
    return instances.filter(isBusy).map(({ name }) => name);
  }, [names.join()]);
  const rank = ({ name }: InstanceInfo) =>
    busy.includes(name) ? (name === clipOf(getState())?.name ? 0 : 1) : 2;
  return instances
    .toSorted((a, b) => rank(a) - rank(b))
    .map((instance) => (
      <EffectCard
        key={instance.name}
        instance={instance}
        isBusy={busy.includes(instance.name) || instances.length <= mostUnfolded}
      />
    ));
}

export function Inspector() {
  const clipName = useEditor((state) => clipOf(state)?.name);
  const info = useEditor((state) => state.info);
  const readable = useEditor((state) => state.readable);
  const isBroken = useEditor((state) => state.problem !== undefined);
  const isPixelArt = useEditor((state) => state.merged.pixel_art === true);
  return (
    <aside
      className="panel inspector"
      aria-label={t('Effects')}
      inert={!readable}
      data-locked={!readable}
    >
      <header className="bar">
        <h2>{t('Effects')}</h2>
        <AddEffect />
      </header>
      <div className="scroll">
        {info?.warnings.map((warning) => (
          <aria.Button
            key={warning.message}
            className="callout warning"
            onPress={() => showProblem(warning)}
          >
            <TriangleAlert />
            <span>{warning.message}</span>
          </aria.Button>
        ))}
        <EffectCards key={clipName} instances={info?.instances ?? []} />
        {!info?.instances.length && (
          <p className="empty">
            {isBroken
              ? t('The effects show once the error is mended.')
              : t('No effects yet. Add one, or start from a preset.')}
          </p>
        )}
      </div>
      <div className="material-options">
        <span aria-hidden>{t('Pixel art mode')}</span>
        <Toggle
          label={t('Pixel art mode')}
          value={isPixelArt}
          onChange={(on) => edit((text) => setPixelArt(text, on))}
        />
      </div>
      <HelpBar />
    </aside>
  );
}
