import { Component, type ReactNode } from "react";

interface FallbackProps {
  /** The children are tried again when this changes. */
  attempt: unknown;
  otherwise: ReactNode;
  children: ReactNode;
}

interface FallbackState {
  attempt?: unknown;
  hasFailed?: boolean;
}

/** Shows something else in place of children that throw. */
export class Fallback extends Component<FallbackProps, FallbackState> {
  override state: FallbackState = {};

  static getDerivedStateFromError = (): FallbackState => ({ hasFailed: true });

  static getDerivedStateFromProps = (
    { attempt }: FallbackProps,
    state: FallbackState,
  ): FallbackState | null => (attempt === state.attempt ? null : { attempt, hasFailed: false });

  override render(): ReactNode {
    return this.state.hasFailed ? this.props.otherwise : this.props.children;
  }
}
