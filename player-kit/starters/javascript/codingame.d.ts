declare function readline(): string;
