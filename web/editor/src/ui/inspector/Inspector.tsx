import { Code, Plus, TriangleAlert } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import * as aria from 'react-aria-components';
import type { InstanceInfo } from '../../engine/engine';
import { addBuiltinEffect, addCustomEffect, setPixelArt, showProblem } from '../../state/actions';
import { clipOf, edit, engine, getState, useEditor } from '../../state/store';
import { Command, Commands, Toggle } from '../controls/basic';
import { titleOf } from '../words';
import { EffectCard } from './EffectCard';
import { HelpBar } from './HelpBar';

function AddEffect() {
  const trigger = (
    <aria.Button className="button">
      <Plus />
      Add effect
    </aria.Button>
  );
  return (
    <Commands trigger={trigger} placement="bottom end">
      <Command
        icon={Code}
        label="Custom effect"
        detail="Write your own in GLSL, from a template."
        onAction={addCustomEffect}
      />
      <aria.Separator />
      {engine.effects.map(({ name, help }) => (
        <Command
          key={name}
          label={titleOf(name)}
          detail={help}
          onAction={() => addBuiltinEffect(name)}
        />
      ))}
    </Commands>
  );
}

/** In a material with more effects than this, those that the clip leaves idle are folded. */
const mostUnfolded = 3;

/** The effects of the clip on the timeline come first. Editing a track does not reorder them. */
function EffectCards({ instances }: { instances: InstanceInfo[] }) {
  const names = instances.map(({ name }) => name);
  const busy = useMemo(() => {
    const tracks = clipOf(getState())?.tracks ?? [];
    const isBusy = ({ name, settings }: InstanceInfo) =>
      tracks.some((track) => track.instance === name) || settings.amount?.numbers?.[0];
    return instances.filter(isBusy).map(({ name }) => name);
  }, [names.join()]);
  const shown = useRef(names);
  useEffect(() => {
    const added = names.filter((name) => !shown.current.includes(name));
    shown.current = names;
    if (added.length === 1) {
      const card = document.querySelector(`[data-effect="${CSS.escape(added.join())}"]`);
      card?.scrollIntoView({ block: 'nearest' });
    }
  }, [busy]);
  const rank = ({ name }: InstanceInfo) => (busy.includes(name) ? 0 : 1);
  return instances
    .toSorted((a, b) => rank(a) - rank(b))
    .map((instance) => (
      <EffectCard
        key={instance.name}
        instance={instance}
        isOpen={rank(instance) === 0 || instances.length <= mostUnfolded}
      />
    ));
}

export function Inspector() {
  const clipName = useEditor((state) => clipOf(state)?.name);
  const info = useEditor((state) => state.info);
  const readable = useEditor((state) => state.readable);
  const isPixelArt = useEditor((state) => state.merged.pixel_art === true);
  return (
    <aside className="panel inspector" aria-label="Effects" inert={!readable}>
      <header className="bar">
        <h2>Effects</h2>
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
          <p className="empty">No effects yet. Add one, or start from a preset.</p>
        )}
      </div>
      <div className="material-options">
        <span aria-hidden>Pixel art mode</span>
        <Toggle
          label="Pixel art mode"
          value={isPixelArt}
          onChange={(on) => edit((text) => setPixelArt(text, on))}
        />
      </div>
      <HelpBar />
    </aside>
  );
}
