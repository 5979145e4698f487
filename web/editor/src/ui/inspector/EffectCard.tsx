import {
  Check,
  ChevronDown,
  ChevronRight,
  Code,
  Ellipsis,
  Globe,
  type LucideIcon,
  RotateCcw,
  Trash2,
  Users,
} from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import * as aria from 'react-aria-components';
import { type ParamList, setListed, setParam } from '../../document/material';
import { componentCount } from '../../document/param';
import { stringsAt, valueAt } from '../../document/toml';
import type { InstanceInfo, ParamInfo } from '../../engine/engine';
import { deleteEffect, editEffectSource } from '../../state/actions';
import { targetOf } from '../../state/preview';
import { clipOf, edit, engine, offerUndo, setState, useEditor } from '../../state/store';
import { trackOf } from '../../state/values';
import { helpOf, t, titleOf } from '../../words';
import { Command, Commands, IconButton } from '../controls/basic';
import { ParamRow } from './ParamRow';

/**
 * Further parameters are folded away, as are those for the other kind of actor, unless the material
 * sets or animates them. A noise that shapes the effect stays.
 */
const alwaysShown = 5;

interface ListMenuProps {
  icon: LucideIcon;
  label: string;
  list: ParamList;
  instance: string;
  params: ParamInfo[];
}

/** Ticks the parameters that one of the material's lists names. A preset's cannot be taken off. */
function ListMenu({ icon: Icon, label, list, instance, params }: ListMenuProps) {
  const own = useEditor((state) => state.own);
  const merged = useEditor((state) => state.merged);
  const names = params.map((param) => param.name);
  const listedIn = (document: typeof own) =>
    names.filter((param) => stringsAt(document, [list]).includes(`${instance}.${param}`));
  const fixed = listedIn(merged).filter((param) => !listedIn(own).includes(param));
  return (
    <aria.SubmenuTrigger>
      <aria.MenuItem className="item" textValue={label} isDisabled={params.length === 0}>
        <Icon />
        <span className="item-text">{label}</span>
        <ChevronRight />
      </aria.MenuItem>
      <aria.Popover className="popover">
        <aria.Menu
          className="menu"
          selectionMode="multiple"
          escapeKeyBehavior="none"
          selectedKeys={listedIn(merged)}
          disabledKeys={fixed}
          onSelectionChange={(keys) => {
            const chosen = names.filter(
              (param) => (keys === 'all' || keys.has(param)) && !fixed.includes(param),
            );
            edit((text) => setListed(text, list, instance, chosen));
          }}
        >
          {names.map((param) => (
            <aria.MenuItem key={param} id={param} className="item" textValue={titleOf(param)}>
              <span className="item-text">{titleOf(param)}</span>
              <Check className="tick" />
            </aria.MenuItem>
          ))}
        </aria.Menu>
      </aria.Popover>
    </aria.SubmenuTrigger>
  );
}

/** The card's state, opened as far as `reveal` needs. */
function useFolding(name: string, isOpenAtFirst: boolean) {
  const card = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(isOpenAtFirst);
  const [showsAll, setShowsAll] = useState(false);
  const revealed = useEditor(({ revealed }) =>
    revealed?.instance === name ? revealed : undefined,
  );
  useEffect(() => {
    if (!revealed) {
      return;
    }
    const row = card.current?.querySelector(`[data-param="${CSS.escape(revealed.param ?? '')}"]`);
    if (!isOpen || (revealed.param && !row && !showsAll)) {
      setOpen(true);
      setShowsAll(showsAll || (!!revealed.param && !row));
      return;
    }
    setState({ revealed: undefined });
    // The panel is shown by an effect of its own.
    requestAnimationFrame(() => {
      (row ?? card.current)?.scrollIntoView({ block: row ? 'nearest' : 'start' });
      row?.querySelector<HTMLElement>('.param-control :is(input, button)')?.focus();
    });
  }, [revealed, isOpen, showsAll]);
  return { card, isOpen, setOpen, showsAll, setShowsAll };
}

export function EffectCard({ instance, isBusy }: { instance: InstanceInfo; isBusy: boolean }) {
  const { name, effect } = instance;
  const { card, isOpen, setOpen, showsAll, setShowsAll } = useFolding(name, isBusy);
  const merged = useEditor((state) => state.merged);
  const clip = useEditor(clipOf);
  const target = useEditor(targetOf);
  const isBuiltin = engine.effects.some(({ file }) => file === effect.file);
  const isMinor = (param: ParamInfo, index: number) =>
    instance.ignored[target][param.name] === '' ||
    (effect.params.length > alwaysShown + 2 &&
      index >= alwaysShown &&
      (param.default.noise?.kind ?? 'white') === 'white');
  const foldable = effect.params.filter(
    (param, index) =>
      isMinor(param, index) &&
      valueAt(merged, ['effects', name, param.name]) === undefined &&
      !trackOf(clip, { instance: name, param: param.name }),
  );
  const resetAll = () => {
    const reset = (text: string, { name: param }: ParamInfo) =>
      setParam(text, { instance: name, param }, undefined);
    if (edit((text) => effect.params.reduce(reset, text))) {
      offerUndo(t('Reset {name}', { name: titleOf(name) }));
    }
  };
  return (
    <aria.Disclosure ref={card} className="card" isExpanded={isOpen} onExpandedChange={setOpen}>
      <header>
        <aria.Heading level={3}>
          <aria.Button slot="trigger" className="card-title">
            <ChevronDown className="chevron" />
            <span className="ellipsis">{titleOf(name)}</span>
            {(effect.name !== name || !isBuiltin) && (
              <span className="badge ellipsis">
                {isBuiltin ? titleOf(effect.name) : t('custom')}
              </span>
            )}
            {!effect.targets.includes(target) && (
              <span className="badge warning">
                {target === 'mesh' ? t('sprites only') : t('meshes only')}
              </span>
            )}
          </aria.Button>
        </aria.Heading>
        <aria.ButtonContext.Provider value={null}>
          <Commands
            trigger={<IconButton icon={Ellipsis} label={t('Options of {name}', { name })} />}
            placement="bottom end"
          >
            <Command
              icon={Code}
              label={isBuiltin ? t('Edit a copy of its GLSL') : t('Edit its GLSL')}
              onAction={() => editEffectSource(instance)}
            />
            <ListMenu
              icon={Users}
              label={t('Let the game set per actor')}
              list="per_actor"
              instance={name}
              params={effect.params.slice(1).filter((param) => componentCount(param) > 0)}
            />
            <ListMenu
              icon={Globe}
              label={t('Fix in the world')}
              list="in_world"
              instance={name}
              params={effect.params.filter((param) => param.kind && param.animatable)}
            />
            <Command icon={RotateCcw} label={t('Reset all')} onAction={resetAll} />
            <aria.Separator />
            <Command icon={Trash2} label={t('Remove')} onAction={() => deleteEffect(name)} />
          </Commands>
        </aria.ButtonContext.Provider>
      </header>
      <aria.DisclosurePanel>
        <p className="card-help">{helpOf(effect.file, effect.help)}</p>
        {effect.params
          .filter((param) => isOpen && (showsAll || !foldable.includes(param)))
          .map((param) => (
            <ParamRow key={param.name} instance={instance} param={param} />
          ))}
        {foldable.length > 0 && (
          <aria.Button className="link more" onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? t('Show fewer') : t('Show {count} more', { count: foldable.length })}
          </aria.Button>
        )}
      </aria.DisclosurePanel>
    </aria.Disclosure>
  );
}
