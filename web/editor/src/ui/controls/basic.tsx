import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import * as aria from 'react-aria-components';

export function Tip({
  text,
  keys,
  children,
}: {
  text: string;
  keys?: string;
  children: ReactNode;
}) {
  return (
    <aria.TooltipTrigger delay={500} closeDelay={0}>
      {children}
      <aria.Tooltip className="tooltip" offset={6}>
        {text}
        {keys && <kbd>{keys}</kbd>}
      </aria.Tooltip>
    </aria.TooltipTrigger>
  );
}

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  keys?: string;
  className?: string;
  isDisabled?: boolean;
  /** Makes it a toggle. */
  isSelected?: boolean;
  onPress?: () => void;
}

export function IconButton({
  icon: Icon,
  label,
  keys,
  className = '',
  isSelected,
  ...rest
}: IconButtonProps) {
  return (
    <Tip text={label} keys={keys}>
      <aria.Button
        {...rest}
        className={`icon-button ${className}`}
        aria-label={label}
        aria-pressed={isSelected}
      >
        <Icon />
      </aria.Button>
    </Tip>
  );
}

export interface Option {
  id: string;
  label: string;
}

export const optionOf = (name: string): Option => ({ id: name, label: name });

interface ChoiceProps {
  label: string;
  value: string;
  options: Option[];
  onChange: (id: string) => void;
}

export function Choice({
  label,
  value,
  options,
  onChange,
  icon: Icon,
}: ChoiceProps & { icon?: LucideIcon }) {
  // An id may be empty, which a list does not take for a key.
  return (
    <aria.Select
      className={Icon ? 'choice quiet' : 'choice'}
      aria-label={label}
      value={`:${value}`}
      onChange={(key) => onChange(String(key).slice(1))}
    >
      <aria.Button>
        {Icon && <Icon />}
        <span className="ellipsis">{options.find(({ id }) => id === value)?.label ?? value}</span>
        <ChevronDown className="chevron" />
      </aria.Button>
      <aria.Popover className="popover" offset={4}>
        <aria.ListBox className="menu">
          {options.map((option) => (
            <aria.ListBoxItem
              key={option.id}
              id={`:${option.id}`}
              className="item"
              textValue={option.label}
            >
              <span className="ellipsis">{option.label}</span>
              <Check className="tick" />
            </aria.ListBoxItem>
          ))}
        </aria.ListBox>
      </aria.Popover>
    </aria.Select>
  );
}

export function Segments({
  label,
  value,
  options,
  onChange,
}: Omit<ChoiceProps, 'options'> & { options: (Option & { icon?: LucideIcon })[] }) {
  return (
    <aria.RadioGroup
      className="segments"
      aria-label={label}
      orientation="horizontal"
      value={value}
      onChange={onChange}
    >
      {options.map(({ id, label: text, icon: Icon }) => (
        <aria.Radio key={id} value={id} className="segment">
          {Icon && <Icon />}
          <span>{text}</span>
        </aria.Radio>
      ))}
    </aria.RadioGroup>
  );
}

export interface ToggleProps {
  label: string;
  value: boolean;
  onChange: (on: boolean) => void;
}

export function Toggle({ label, value, onChange }: ToggleProps) {
  return (
    <aria.Switch className="toggle" aria-label={label} isSelected={value} onChange={onChange}>
      <span />
    </aria.Switch>
  );
}

/** A button, given as `trigger`, that opens a menu of `Command`s. */
export function Commands({
  trigger,
  children,
  placement,
}: {
  trigger: ReactNode;
  children: ReactNode;
  placement?: aria.Placement;
}) {
  return (
    <aria.MenuTrigger>
      {trigger}
      <aria.Popover className="popover" offset={4} placement={placement}>
        <aria.Menu className="menu">{children}</aria.Menu>
      </aria.Popover>
    </aria.MenuTrigger>
  );
}

interface CommandProps {
  label: string;
  detail?: string;
  icon?: LucideIcon;
  keys?: string;
  isDisabled?: boolean;
  onAction: () => void;
}

export function Command({ label, detail, icon: Icon, keys, ...rest }: CommandProps) {
  return (
    <aria.MenuItem {...rest} className="item" textValue={label}>
      {Icon && <Icon />}
      <span className="item-text">
        <aria.Text slot="label">{label}</aria.Text>
        {detail && <aria.Text slot="description">{detail}</aria.Text>}
      </span>
      {keys && <kbd>{keys}</kbd>}
    </aria.MenuItem>
  );
}

/** A button, given as `trigger`, that opens a small panel beside it. */
export function Flyout({
  trigger,
  title,
  placement,
  children,
}: {
  trigger: ReactNode;
  title: string;
  placement: aria.Placement;
  children: ReactNode;
}) {
  return (
    <aria.DialogTrigger>
      {trigger}
      <aria.Popover className="popover" offset={8} placement={placement}>
        <aria.Dialog className="flyout">
          <aria.Heading slot="title" className="ellipsis">
            {title}
          </aria.Heading>
          {children}
        </aria.Dialog>
      </aria.Popover>
    </aria.DialogTrigger>
  );
}

export function Modal({
  title,
  isWide,
  onClose,
  children,
}: {
  title: string;
  isWide?: boolean;
  onClose: () => void;
  children: ReactNode;
}) {
  return (
    <aria.ModalOverlay className="scrim" isOpen isDismissable onOpenChange={onClose}>
      <aria.Modal className={isWide ? 'modal wide' : 'modal'}>
        <aria.Dialog>
          <aria.Heading slot="title">{title}</aria.Heading>
          {children}
        </aria.Dialog>
      </aria.Modal>
    </aria.ModalOverlay>
  );
}

/** A caption beside a control, which carries its own accessible name. */
export function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="field">
      <span aria-hidden>{label}</span>
      {children}
    </div>
  );
}

export function SwitchRow({ label, value, onChange }: ToggleProps) {
  return (
    <div className="switch-row">
      <span aria-hidden>{label}</span>
      <Toggle label={label} value={value} onChange={onChange} />
    </div>
  );
}

export function Pixels({ image, className }: { image: ImageData | undefined; className?: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (image) {
      canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
    }
  }, [image]);
  return (
    <canvas
      ref={canvas}
      className={className}
      width={image?.width ?? 1}
      height={image?.height ?? 1}
      aria-hidden
    />
  );
}
