import type { Placement } from 'react-aria-components';
import { componentCount } from '../../document/param';
import { numbersOf, type Value } from '../../document/track';
import type { ParamInfo } from '../../engine/engine';
import { ColorInput } from './color';
import { NumberInput, NumberSlider } from './number';

interface Props {
  label: string;
  param: ParamInfo;
  value: Value;
  /** On one line, as in the timeline. */
  isCompact?: boolean;
  onChange: (value: Value, gesture?: string) => void;
}

/** The control for a number, vector or colour. */
export function ValueInput({ label, param, value, isCompact, onChange }: Props) {
  const numbers = numbersOf(value, componentCount(param));
  if (param.type === 'color') {
    const placement: Placement = isCompact ? 'top' : 'left';
    return (
      <ColorInput
        label={label}
        value={typeof value === 'string' ? value : numbers}
        placement={placement}
        onChange={onChange}
      />
    );
  }
  const Input = isCompact ? NumberInput : NumberSlider;
  const { min, max } = param;
  if (param.type === 'number') {
    return (
      <Input
        label={label}
        value={numbers[0] ?? 0}
        min={min}
        max={max}
        typical={param.default.numbers?.[0]}
        onChange={onChange}
      />
    );
  }
  return (
    <div className={isCompact ? 'vector compact' : 'vector'}>
      {numbers.map((number, index) => (
        <div key={index} data-axis={'xyz'[index]}>
          <Input
            label={`${label} ${'xyz'.charAt(index)}`}
            value={number}
            min={min}
            max={max}
            typical={param.default.numbers?.[index]}
            onChange={(next, gesture) => onChange(numbers.with(index, next), gesture)}
          />
        </div>
      ))}
    </div>
  );
}
