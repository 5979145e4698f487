import { Code, Plus, TriangleAlert } from 'lucide-react';
import * as aria from 'react-aria-components';
import { addBuiltinEffect, addCustomEffect, setPixelArt, showProblem } from '../../state/actions';
import { edit, engine, useEditor } from '../../state/store';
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

export function Inspector() {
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
        {info?.instances.map((instance) => (
          <EffectCard key={instance.name} instance={instance} />
        ))}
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
