import { create } from 'zustand';
import { round } from '../../document/track';
import type { ParamInfo } from '../../engine/engine';
import { t } from '../../words';

interface Topic {
  name: string;
  param: ParamInfo;
  help: string;
  isKeyed: boolean;
}

const useHelp = create<{ topic?: Topic }>(() => ({}));

export function showHelp(topic: Topic): void {
  useHelp.setState({ topic });
}

/** Explains the parameter under the pointer or the focus. */
export function HelpBar() {
  const topic = useHelp((state) => state.topic);
  if (!topic) {
    return (
      <footer className="help-bar">
        <p>{t('Point at a control to see what it does. The diamond beside it animates it.')}</p>
      </footer>
    );
  }
  const { name, param, help, isKeyed } = topic;
  const hasRange = ['number', 'vec2', 'vec3'].includes(param.type);
  return (
    <footer className="help-bar">
      <div>
        <code className="ellipsis">{name}</code>
        {hasRange && (
          <span>{t('{min} to {max}', { min: round(param.min), max: round(param.max) })}</span>
        )}
      </div>
      <p>
        {help}
        {isKeyed && ` ${t('Changing it sets a key at the playhead.')}`}
      </p>
    </footer>
  );
}
