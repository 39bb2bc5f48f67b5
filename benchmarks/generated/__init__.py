"""Generated inputs. Each public maker fills the empty folder that is its first argument."""
