import {
  Check,
  ChevronDown,
  ChevronRight,
  Code,
  Ellipsis,
  RotateCcw,
  Trash2,
  Users,
} from 'lucide-react';
import { useState } from 'react';
import * as aria from 'react-aria-components';
import { removeEffect, setParam, setPerActor } from '../../document/material';
import { componentCount } from '../../document/param';
import { stringsAt, valueAt } from '../../document/toml';
import type { InstanceInfo } from '../../engine/engine';
import { editEffectSource, trackOf } from '../../state/actions';
import { targetOf } from '../../state/preview';
import { clipOf, edit, engine, presets, useEditor } from '../../state/store';
import { Command, Commands, IconButton } from '../controls/basic';
import { titleOf } from '../words';
import { ParamRow } from './ParamRow';

/** Further parameters are folded away, unless the material sets or animates them. */
const alwaysShown = 5;

function PerActorMenu({ instance: { name, effect } }: { instance: InstanceInfo }) {
  const own = useEditor((state) => state.own);
  const params = effect.params.slice(1).filter((param) => componentCount(param) > 0);
  const listed = params.filter((param) =>
    stringsAt(own, ['per_actor']).includes(`${name}.${param.name}`),
  );
  return (
    <aria.SubmenuTrigger>
      <aria.MenuItem
        className="item"
        textValue="Let the game set per actor"
        isDisabled={params.length === 0}
      >
        <Users />
        <span className="item-text">Let the game set per actor</span>
        <ChevronRight />
      </aria.MenuItem>
      <aria.Popover className="popover">
        <aria.Menu
          className="menu"
          selectionMode="multiple"
          escapeKeyBehavior="none"
          selectedKeys={listed.map((param) => param.name)}
          onSelectionChange={(keys) => {
            const chosen = params
              .map((param) => param.name)
              .filter((param) => keys === 'all' || keys.has(param));
            edit((text) => setPerActor(text, name, chosen));
          }}
        >
          {params.map((param) => (
            <aria.MenuItem key={param.name} id={param.name} className="item" textValue={param.name}>
              <span className="item-text">{titleOf(param.name)}</span>
              <Check className="tick" />
            </aria.MenuItem>
          ))}
        </aria.Menu>
      </aria.Popover>
    </aria.SubmenuTrigger>
  );
}

export function EffectCard({ instance, isOpen }: { instance: InstanceInfo; isOpen: boolean }) {
  const { name, effect } = instance;
  const [showsAll, setShowsAll] = useState(false);
  const merged = useEditor((state) => state.merged);
  const clip = useEditor(clipOf);
  const target = useEditor(targetOf);
  const isBuiltin = engine.effects.some(({ file }) => file === effect.file);
  const foldable = effect.params
    .slice(effect.params.length > alwaysShown + 2 ? alwaysShown : Infinity)
    .filter(
      (param) =>
        valueAt(merged, ['effects', name, param.name]) === undefined &&
        !trackOf(clip, { instance: name, param: param.name }),
    );
  const resetAll = (text: string) =>
    effect.params.reduce(
      (result, param) => setParam(result, { instance: name, param: param.name }, undefined),
      text,
    );
  return (
    <aria.Disclosure className="card" data-effect={name} defaultExpanded={isOpen}>
      <header>
        <aria.Heading level={3}>
          <aria.Button slot="trigger" className="card-title">
            <ChevronDown className="chevron" />
            <span className="ellipsis">{titleOf(name)}</span>
            {(effect.name !== name || !isBuiltin) && (
              <span className="badge ellipsis">{isBuiltin ? effect.name : 'custom'}</span>
            )}
            {!effect.targets.includes(target) && (
              <span className="badge warning">
                {target === 'mesh' ? 'sprites only' : 'meshes only'}
              </span>
            )}
          </aria.Button>
        </aria.Heading>
        <aria.ButtonContext.Provider value={null}>
          <Commands
            trigger={<IconButton icon={Ellipsis} label={`Options of ${name}`} />}
            placement="bottom end"
          >
            <Command
              icon={Code}
              label={isBuiltin ? 'Edit a copy of its GLSL' : 'Edit its GLSL'}
              onAction={() => editEffectSource(instance)}
            />
            <PerActorMenu instance={instance} />
            <Command icon={RotateCcw} label="Reset all" onAction={() => edit(resetAll)} />
            <aria.Separator />
            <Command
              icon={Trash2}
              label="Remove"
              onAction={() => edit((text) => removeEffect(text, presets, name))}
            />
          </Commands>
        </aria.ButtonContext.Provider>
      </header>
      <aria.DisclosurePanel>
        <p className="card-help">{effect.help}</p>
        {effect.params
          .filter((param) => showsAll || !foldable.includes(param))
          .map((param) => (
            <ParamRow key={param.name} instance={instance} param={param} />
          ))}
        {foldable.length > 0 && (
          <aria.Button className="link more" onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show ${String(foldable.length)} more`}
          </aria.Button>
        )}
      </aria.DisclosurePanel>
    </aria.Disclosure>
  );
}
